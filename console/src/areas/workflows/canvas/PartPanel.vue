<!-- The form of the chosen node or edge. -->
<script setup lang="ts">
import { computed } from "vue";

import type { Row } from "@/api/client";
import type { FieldOptions, FormProps } from "@/forms/schema";
import SchemaForm from "@/forms/SchemaForm.vue";
import { t, valueLabel } from "@/i18n";

import { exitsOf, type Document, type Finding, type NodeType } from "./document";
import FindingList from "./FindingList.vue";

const { document, chosen, types, schema, fields, findings } = defineProps<{
  document: Document;
  chosen: string | number;
  types: NodeType[];
  schema: Row;
  fields: Record<string, FieldOptions>;
  findings: Finding[];
}>();
const emit = defineEmits<{ change: [Document, what: string]; remove: [] }>();

const isEdge = typeof chosen === "number";
const list = isEdge ? "edges" : "nodes";
const place = computed(() => (isEdge ? chosen : document.nodes!.findIndex((node) => node.id === chosen)));
const part = computed({
  get: (): Row => document[list]![place.value],
  set: (now) =>
    emit("change", { ...document, [list]: (document[list] as Row[]).with(place.value, now) }, `${list}:${chosen}`),
});
const node = computed(() => (isEdge ? (document.nodes!.find(({ id }) => id === part.value.from) ?? {}) : part.value));
const type = computed(() => types.find((each) => each.type === node.value.type));

const form = computed((): FormProps | undefined => {
  if (isEdge) {
    const options = exitsOf(node.value, type.value).map((value) => ({ value, label: valueLabel(value, "exit") }));
    const exit = { options, placeholder: t("canvas.anyExit") };
    return {
      schema: { $defs: schema.$defs, $ref: "#/$defs/Edge" },
      scope: "node",
      only: ["exit", "when", "to"],
      fields: { ...fields, exit },
    };
  }
  const own = type.value && { ...type.value.schema, model: type.value.schema.title };
  return (
    own && {
      schema: own,
      scope: "node",
      hidden: ["id"],
      advanced: ["stage", "jumps", "max_rounds", "save_as", "options_as"],
      fields,
    }
  );
});

const own = computed(() => findings.filter((finding) => finding.node === node.value.id));
const fieldOf = (finding: Finding) => finding.field.split(".")[0];
const isOfField = (finding: Finding) =>
  !isEdge &&
  finding.level === "error" &&
  fieldOf(finding) in (type.value?.schema.properties ?? {}) &&
  fieldOf(finding) !== "id";
const errors = computed(() =>
  Object.fromEntries(
    own.value
      .filter(isOfField)
      .map((f) => [fieldOf(f), part.value[fieldOf(f)] == null ? t("cause.required") : `${f.problem}; ${f.mend}`]),
  ),
);
</script>

<template>
  <div class="stack">
    <p class="muted">{{ isEdge ? t("canvas.edgeAbout") : type && t(`nodeType.${type.type}`) }}</p>
    <FindingList :findings="own.filter((finding) => !isOfField(finding))" />
    <SchemaForm v-if="form" v-model="part" :form :errors />
    <div>
      <el-button type="danger" plain @click="emit('remove')">{{
        t(isEdge ? "canvas.removeEdge" : "canvas.removeNode")
      }}</el-button>
    </div>
  </div>
</template>

<style scoped>
p {
  margin: 0;
}
</style>
