<!-- The labelled fields of one record. -->
<script setup lang="ts">
import { computed, inject, ref } from "vue";

import type { Row } from "@/api/client";
import LabelledField from "@/forms/LabelledField.vue";
import { FORM, optionsFor, resolved, type Schema } from "@/forms/schema";
import { t } from "@/i18n";

const { schema, path } = defineProps<{ schema: Schema; path: string }>();
const value = defineModel<Row | null>();
const context = inject(FORM)!;

const applies = (name: string) =>
  value.value?.[name] != null ||
  (optionsFor(context.form, name, { owner: schema.model }).shown?.(value.value ?? {}) ?? true);
const names = computed(() => {
  const listed = (!path && context.form.only) || Object.keys(schema.properties);
  return listed.filter(
    (name) => !context.form.hidden?.includes(name) && !("const" in schema.properties[name]) && applies(name),
  );
});
const advanced = computed(() => names.value.filter((name) => !path && context.form.advanced?.includes(name)));
const asked = ref(false);
const isOpen = computed(
  () =>
    asked.value ||
    Object.keys(context.errors).some((place) => advanced.value.some((name) => `${place}.`.startsWith(`${name}.`))),
);

function field(name: string) {
  const own = resolved(schema.properties[name], context.root);
  return {
    name,
    schema: { ...own, owner: schema.model },
    path: path ? `${path}.${name}` : name,
    required: schema.required?.includes(name),
    modelValue: value.value?.[name],
    // Null clears what was set, where leaving it out would keep it.
    "onUpdate:modelValue": (now: unknown) =>
      (value.value = { ...value.value, [name]: now ?? (own.nullable ? null : undefined) }),
  };
}
</script>

<template>
  <div class="fields">
    <LabelledField v-for="name in names.filter((each) => !advanced.includes(each))" :key="name" v-bind="field(name)" />
    <div v-if="advanced.length && !isOpen" class="whole">
      <el-button link type="primary" @click="asked = true">{{ t("form.more") }}</el-button>
    </div>
    <LabelledField v-for="name in advanced" v-show="isOpen" :key="name" v-bind="field(name)" />
  </div>
</template>

<style scoped>
.fields {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(230px, 100%), 1fr));
  gap: 14px 20px;
}

.fields > :deep(.whole) {
  grid-column: 1 / -1;
}
</style>
