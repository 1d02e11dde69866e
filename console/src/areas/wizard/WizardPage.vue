<!-- The step is in the address, so a reload or a change of language comes back to it. -->
<script setup lang="ts">
import { computed, defineAsyncComponent, useTemplateRef, type Component } from "vue";
import { useRoute, useRouter } from "vue-router";

import { useAction } from "@/components/feedback";
import PageFrame from "@/components/PageFrame.vue";
import { t } from "@/i18n";

import BusinessStep from "./BusinessStep.vue";
import { dismiss } from "./progress";

// This is a new business's first screen, so later steps are loaded when they are reached.
const STEPS: Record<string, Component> = {
  business: BusinessStep,
  files: defineAsyncComponent(() => import("./FilesStep.vue")),
  speed: defineAsyncComponent(() => import("./SpeedStep.vue")),
  staff: defineAsyncComponent(() => import("./StaffStep.vue")),
  try: defineAsyncComponent(() => import("./TryStep.vue")),
  channel: defineAsyncComponent(() => import("@/areas/channels/AddChannel.vue")),
  payments: defineAsyncComponent(() => import("@/areas/commerce/PaymentProviders.vue")),
};
const NAMES = Object.keys(STEPS);

const [route, router] = [useRoute(), useRouter()];
const step = useTemplateRef<{ save?: () => Promise<boolean> }>("step");
const place = computed(() => Math.max(0, NAMES.indexOf(String(route.query.step))));
const name = computed(() => NAMES[place.value]);

function goTo(to?: string) {
  if (!to) dismiss();
  return router.push(to ? { query: { step: to } } : "/");
}

const { busy, run: next } = useAction(async () => {
  const from = place.value;
  // Another step may be chosen while this one is being saved.
  if ((await (step.value?.save?.() ?? true)) && place.value === from) await goTo(NAMES[from + 1]);
});
</script>

<template>
  <PageFrame class="wizard">
    <template #actions
      ><el-button link @click="goTo()">{{ t("wizard.skip") }}</el-button></template
    >
    <el-steps :active="place" align-center class="card">
      <el-step v-for="each in NAMES" :key="each">
        <template #title
          ><RouterLink :to="{ query: { step: each } }" class="step">{{
            t(`wizard.step.${each}.name`)
          }}</RouterLink></template
        >
      </el-step>
    </el-steps>
    <div>
      <h2>{{ t(`wizard.step.${name}.title`) }}</h2>
      <span class="muted">{{ t(`wizard.step.${name}.about`) }}</span>
    </div>
    <component :is="STEPS[name]" ref="step" />
    <footer class="row">
      <el-button v-if="place" @click="goTo(NAMES[place - 1])">{{ t("wizard.back") }}</el-button>
      <span class="grow" />
      <el-button type="primary" :loading="busy" @click="next()">{{
        t(NAMES[place + 1] ? "wizard.next" : "wizard.finish")
      }}</el-button>
    </footer>
  </PageFrame>
</template>

<style scoped>
.page.wizard {
  max-width: 1000px;
}

.step {
  color: inherit;
  font-size: 13px;
}

footer {
  position: sticky;
  z-index: 5;
  bottom: 0;
  padding: 10px 0;
  background: var(--ground);
}

h2 {
  margin: 0;
  font-size: 17px;
}
</style>
