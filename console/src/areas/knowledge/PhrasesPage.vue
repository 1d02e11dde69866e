<script setup lang="ts">
import { ref } from "vue";

import { api, got, type Row } from "@/api/client";
import { done, useAction, useLoaded } from "@/components/feedback";
import PageFrame from "@/components/PageFrame.vue";
import { t } from "@/i18n";

const LISTS = [
  "tenant_words",
  "person",
  "frustration",
  "anger",
  "high_risk",
  "legal",
  "competitor",
  "child_safety",
  "self_harm",
  "medical",
  "innocent",
];
const [name, typed] = [ref(LISTS[0]), ref("")];

const { data, error, reload } = useLoaded(async () => {
  const [lists, settings] = await Promise.all([got(api.GET("/api/settings/rules")), got(api.GET("/api/settings"))]);
  return { lists, edits: settings.rules as Row };
});
const editsOf = (list: string): { add: string[]; remove: string[] } =>
  data.value!.edits[list] ?? { add: [], remove: [] };

/** The list is read again first, so that what a colleague has just added stays. */
const { busy, run: set } = useAction(async (phrase: string, isWanted: boolean) => {
  const list = name.value;
  await reload();
  const edits = editsOf(list);
  const [undone, made] = isWanted ? (["remove", "add"] as const) : (["add", "remove"] as const);
  if (edits[undone].includes(phrase)) edits[undone] = edits[undone].filter((each) => each !== phrase);
  else if (data.value!.lists[list].includes(phrase) !== isWanted) edits[made] = [...edits[made], phrase];
  await api.PATCH("/api/settings", { body: { rules: { [list]: edits } } }).finally(reload);
  if (phrase === typed.value.trim()) typed.value = "";
  done();
});
</script>

<template>
  <PageFrame>
    <el-alert v-if="error" :title="error" type="error" :closable="false" />
    <div v-else-if="data" class="lists">
      <nav class="card">
        <el-button
          v-for="each in LISTS"
          :key="each"
          text
          :bg="each === name"
          :type="each === name ? 'primary' : ''"
          @click="name = each"
        >
          {{ t(`phrases.list.${each}`) }}
        </el-button>
      </nav>
      <section class="card stack">
        <div>
          <strong>{{ t(`phrases.list.${name}`) }}</strong>
          <div class="muted">{{ t(`phrases.effect.${$te(`phrases.effect.${name}`) ? name : "usual"}`) }}</div>
        </div>
        <form class="row" @submit.prevent="set(typed.trim(), true)">
          <el-input
            v-model="typed"
            class="grow"
            maxlength="100"
            :placeholder="t('phrases.new')"
            :aria-label="t('phrases.new')"
          />
          <el-button type="primary" native-type="submit" :disabled="!typed.trim()" :loading="busy">{{
            t("action.add")
          }}</el-button>
        </form>
        <div class="row">
          <el-tag
            v-for="phrase in data.lists[name]"
            :key="phrase"
            :type="editsOf(name).add.includes(phrase) ? 'primary' : 'info'"
            closable
            disable-transitions
            @close="set(phrase, false)"
          >
            {{ phrase }}
          </el-tag>
        </div>
        <span class="muted">{{ t(data.lists[name].length ? "phrases.patterns" : "phrases.none") }}</span>
        <div v-if="editsOf(name).remove.length" class="row">
          <span class="muted">{{ t("phrases.removed") }}</span>
          <el-button v-for="phrase in editsOf(name).remove" :key="phrase" size="small" @click="set(phrase, true)">{{
            phrase
          }}</el-button>
        </div>
      </section>
    </div>
  </PageFrame>
</template>

<style scoped>
.lists {
  display: grid;
  grid-template-columns: 220px minmax(0, 1fr);
  align-items: start;
  gap: 16px;
}

nav.card {
  display: grid;
  gap: 2px;
  padding: 8px;
}

nav .el-button {
  justify-content: flex-start;
  margin: 0;
}

@media (max-width: 767px) {
  .lists {
    grid-template-columns: minmax(0, 1fr);
  }
}
</style>
