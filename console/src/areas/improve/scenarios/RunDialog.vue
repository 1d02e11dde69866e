<!-- Plays one scenario, or with an empty one all of a workflow's, and then shows the evaluation. -->
<script setup lang="ts">
import { computed } from "vue";
import { useRouter } from "vue-router";

import { api, got, type Row } from "@/api/client";
import type { Option } from "@/components/lists";
import FormDialog from "@/forms/FormDialog.vue";
import type { FormProps } from "@/forms/schema";
import { t } from "@/i18n";

import { editionName } from "../shared";

const { scenario, workflows } = defineProps<{ scenario: Row; workflows: Option[] }>();
const router = useRouter();

const EDITION = {
  options: ["current", "draft"].map((value) => ({ value, label: editionName(value) })),
  open: true,
};
const TEXT = { type: "string" };
const form = computed((): FormProps => ({
  scope: "scenario",
  schema: {
    properties: { assistant: TEXT, repeats: { type: "integer" }, edition: TEXT, against: TEXT },
    required: ["assistant"],
  },
  locked: scenario.id ? ["assistant"] : [],
  fields: { assistant: { options: workflows }, edition: EDITION, against: EDITION },
}));

async function start({ assistant, repeats, edition = "current", against }: Row) {
  const versions = [against, edition].filter(Boolean).map((each) => Number(each.replace(/^v/i, "")) || each);
  const body = { assistant, repeats, versions, scenario_ids: scenario.id && [scenario.id] };
  const { id } = await got(api.POST("/api/evaluations", { body }));
  await router.push({ name: "evaluations", query: { open: id } });
}
</script>

<template>
  <FormDialog
    :title="scenario.name ?? t('improve.runAll')"
    :form
    :initial="{ assistant: scenario.assistant, edition: 'current', repeats: 1 }"
    :submit="start"
    :action="t('improve.run')"
    :success="t('improve.started')"
  />
</template>
