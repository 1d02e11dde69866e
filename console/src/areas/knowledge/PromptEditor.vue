<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from "vue";

import { api, ApiError, got, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import { confirmed, done, useAction, useLoaded } from "@/components/feedback";
import { language as ownLanguage, t, valueLabel, type Language } from "@/i18n";
import { isPlatform } from "@/session";

const { promptKey: key, industry } = defineProps<{ title: string; promptKey: string; industry?: string }>();
const emit = defineEmits<{ changed: []; close: [] }>();

const LANGUAGES = (["zh", "en"] as const).map((value) => ({ value, label: valueLabel(value) }));
const [language, box, history] = [
  ref<Language>(ownLanguage.value),
  useTemplateRef<Row>("box"),
  useTemplateRef("history"),
];
/** What has been typed and not saved, in each language. */
const typed = ref<Partial<Record<Language, string>>>({});
const [error, preview] = [ref<string>(), ref<Row>()];

const { data: prompt, reload } = useLoaded(() =>
  got(api.GET("/api/prompts/{key}", { params: { path: { key }, query: { industry } } })),
);
const text = computed({
  get: (): string => typed.value[language.value] ?? prompt.value?.[language.value] ?? "",
  set: (now) => (typed.value[language.value] = now),
});
const isUnsaved = ({ value }: { value: Language }) => ![undefined, prompt.value?.[value]].includes(typed.value[value]);
const isOwn = computed(() =>
  prompt.value?.layers[language.value].some(({ layer }: Row) => layer === (isPlatform() ? "industry" : "tenant")),
);
const path = computed(() => ({ key, language: language.value }));
const params = computed(() => ({ path: path.value, query: { industry } }));
watch([text, language], () => (preview.value = error.value = undefined));

const { busy, run: attempt } = useAction(async (call: () => Promise<unknown>) => {
  await call().catch((failure) => {
    if (!(failure instanceof ApiError)) throw failure;
    error.value = failure.message;
  });
});

function change(call: () => Promise<unknown>) {
  return attempt(async () => {
    await call();
    await Promise.all([reload(), history.value?.search()]);
    delete typed.value[language.value];
    done();
    emit("changed");
  });
}

const save = () =>
  change(() => api.PUT("/api/prompts/{key}/{language}", { params: params.value, body: { text: text.value } }));
const reset = () => change(() => api.DELETE("/api/prompts/{key}/{language}", { params: params.value }));
const restore = ({ version }: Row) =>
  change(() =>
    api.POST("/api/prompts/{key}/{language}/versions/{version}/restore", {
      params: { ...params.value, path: { ...path.value, version } },
    }),
  );
const render = () =>
  attempt(async () => {
    const call = api.POST("/api/prompts/{key}/{language}/preview", {
      params: { path: path.value },
      body: { text: text.value },
    });
    preview.value = await got(call);
  });

function insert(name: string) {
  const { selectionStart, selectionEnd } = box.value!.textarea;
  text.value = `${text.value.slice(0, selectionStart)}{{ ${name} }}${text.value.slice(selectionEnd)}`;
}

async function close() {
  if (!LANGUAGES.some(isUnsaved) || (await confirmed(t("prompts.leaveAsk")))) emit("close");
}
</script>

<template>
  <el-drawer model-value :title size="760" :before-close="close">
    <div v-if="prompt" class="stack">
      <div class="row">
        <el-segmented v-model="language" :options="LANGUAGES" :disabled="busy" />
        <code class="grow muted">{{ promptKey }}</code>
        <el-tag type="info">{{ valueLabel(prompt.source[language], "layer") }}</el-tag>
      </div>
      <el-input
        ref="box"
        v-model="text"
        type="textarea"
        :autosize="{ minRows: 6, maxRows: 22 }"
        :aria-label="t('field.text')"
      />
      <el-alert v-if="error" :title="error" type="error" :closable="false" />
      <div class="row">
        <span class="muted">{{ t("canvas.insertValue") }}</span>
        <el-button v-for="name in prompt.variables" :key="name" size="small" @click="insert(name)">{{
          name
        }}</el-button>
      </div>
      <div class="row">
        <el-button type="primary" :disabled="busy || !isUnsaved({ value: language })" @click="save">{{
          t("action.save")
        }}</el-button>
        <el-button v-if="!isPlatform()" :disabled="busy" @click="render">{{ t("prompts.preview") }}</el-button>
        <span class="grow" />
        <el-button v-if="isOwn" :disabled="busy" @click="reset">{{ t("prompts.reset") }}</el-button>
      </div>
      <template v-if="preview">
        <output class="card text">{{ preview.text }}</output>
        <span v-if="preview.unfilled.length" class="muted">{{ t("prompts.unfilled") }}</span>
      </template>
      <strong>{{ t("prompts.history") }}</strong>
      <DataList
        ref="history"
        :key="language"
        :list="
          (query) =>
            api.GET('/api/prompts/{key}/{language}/versions', { params: { path, query: { ...query, industry } } })
        "
        :columns="[
          { key: 'version', width: 90 },
          { key: 'text', text: (row) => row.text ?? t('prompts.wasReset') },
          { key: 'created_at' },
        ]"
        :empty="t('prompts.noHistory')"
        :actions-width="90"
      >
        <template #actions="{ row }">
          <el-button link type="primary" @click="restore(row)">{{ t("canvas.restore") }}</el-button>
        </template>
      </DataList>
    </div>
    <el-skeleton v-else :rows="5" animated />
  </el-drawer>
</template>

<style scoped>
output.card {
  background: var(--ground);
}
</style>
