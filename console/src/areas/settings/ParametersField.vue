<!-- A JSON Schema's properties as rows. What a row does not show, such as a pattern, is kept. -->
<script setup lang="ts">
import { Delete } from "@element-plus/icons-vue";
import { ref, watch } from "vue";

import type { Row } from "@/api/client";
import { t } from "@/i18n";

defineOptions({ inheritAttrs: false });
const stored = defineModel<Row>({ default: () => ({}) });

const TYPES = ["string", "integer", "number", "boolean", "array", "object"].map((value) => ({
  value,
  label: t(`kind.${value}`),
}));

const rows = ref(
  Object.entries<Row>(stored.value.properties ?? {}).map(([name, property]) => ({
    name,
    property: { ...property },
    required: Boolean(stored.value.required?.includes(name)),
  })),
);

watch(
  rows,
  (now) => {
    const named = now.filter((row) => row.name);
    const properties = Object.fromEntries(named.map((row) => [row.name, row.property]));
    const required = [...new Set(named.filter((row) => row.required).map((row) => row.name))];
    stored.value = { ...stored.value, type: "object", properties, required };
  },
  { deep: true },
);
</script>

<template>
  <div>
    <div v-for="(row, place) in rows" :key="place" class="parameter">
      <el-input v-model="row.name" :placeholder="t('field.name')" :aria-label="t('field.name')" />
      <el-select v-model="row.property.type" :options="TYPES" :aria-label="t('field.type')" />
      <el-input
        v-model="row.property.description"
        :placeholder="t('field.description')"
        :aria-label="t('field.description')"
      />
      <el-checkbox v-model="row.required" :label="t('integrations.required')" />
      <el-button link :icon="Delete" :aria-label="t('action.remove')" @click="rows.splice(place, 1)" />
    </div>
    <el-button @click="rows.push({ name: '', property: { type: 'string' }, required: true })">{{
      t("action.add")
    }}</el-button>
  </div>
</template>

<style scoped>
.parameter {
  display: grid;
  grid-template-columns: 1fr 1fr 1.5fr auto auto;
  gap: 6px;
  margin-bottom: 6px;
}
</style>
