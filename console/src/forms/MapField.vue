<!-- Names of the user's choosing, each with a value. A row counts once it has a name. -->
<script setup lang="ts">
import { Delete } from "@element-plus/icons-vue";
import { computed, inject, ref, watch } from "vue";

import type { Row } from "@/api/client";
import FieldInput from "@/forms/FieldInput.vue";
import { blankOf, FORM, isRecord, resolved, type Schema } from "@/forms/schema";
import { t, valueLabel } from "@/i18n";

const { schema, name } = defineProps<{ name: string; path: string; schema: Schema }>();
const map = defineModel<Row>({ default: () => ({}) });
const context = inject(FORM)!;

const ofValues = computed(() => {
  const given = Object.values(schema.patternProperties ?? {})[0] ?? schema.additionalProperties;
  return resolved(isRecord(given) ? given : {}, context.root);
});
const keys = computed(() => {
  const fixed: string[] | undefined = resolved(schema.propertyNames ?? {}, context.root).enum;
  return fixed?.map((each) => ({ value: each, label: valueLabel(each, name) }));
});

const rows = ref<[string, unknown][]>([]);
const named = () => Object.fromEntries(rows.value.filter(([key]) => key));
const same = () => JSON.stringify(named()) === JSON.stringify(map.value);

watch(map, () => same() || (rows.value = Object.entries(map.value)), { immediate: true });
watch(rows, () => same() || (map.value = named()), { deep: true });

const isTaken = (place: number) => rows.value.slice(0, place).some(([key]) => key && key === rows.value[place][0]);
</script>

<template>
  <div>
    <div v-for="(row, place) in rows" :key="place" class="item">
      <div class="key">
        <el-select v-if="keys" v-model="row[0]" :options="keys" :aria-label="t('form.key')" />
        <el-input v-else v-model="row[0]" :placeholder="t('form.key')" :aria-label="t('form.key')" />
        <el-text v-if="isTaken(place)" type="danger" size="small">{{ t("form.keyTaken") }}</el-text>
      </div>
      <div class="grow">
        <FieldInput v-model="row[1]" :name="`${name}[]`" :path="`${path}.${row[0]}`" :schema="ofValues" />
      </div>
      <el-button link :icon="Delete" :aria-label="t('action.remove')" @click="rows.splice(place, 1)" />
    </div>
    <el-button @click="rows.push(['', blankOf(ofValues)])">{{ t("action.add") }}</el-button>
  </div>
</template>

<style scoped src="./rows.css"></style>
