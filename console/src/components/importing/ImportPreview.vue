<!-- How a file would be read. `map` asks for it to be read again with other columns. -->
<script setup lang="ts">
import { computed } from "vue";

import type { Row } from "@/api/client";
import { label, t } from "@/i18n";

import ImportCounts from "./ImportCounts.vue";
import SkippedRows from "./SkippedRows.vue";

type Mapping = Record<string, string | null>;
const props = defineProps<{ kind: string; preview: Row; mapping: Mapping; disabled: boolean }>();
const emit = defineEmits<{ map: [Mapping] }>();

const [LEFT_OUT, PROFILE, REPEATABLE] = ["-", "+", ["similar", "tags"]];
const nameOf = (field: string) => label(field, ["column"]);

function columnsOf(sheet: Row): Row[] {
  const columns = sheet.columns.map((column: Row, place: number) => ({
    ...column,
    sample: sheet.sample.map((row: string[]) => row[place]).filter(Boolean),
  }));
  return columns.filter((column: Row) => column.header);
}

/** A contact's column that is no field goes to the profile, unless it is left out. */
function unmapped({ header }: Row): string {
  return props.kind === "contacts" && props.mapping[header] !== null ? PROFILE : LEFT_OUT;
}

const options = computed(() => [
  ...props.preview.fields.map((value: string) => ({ value, label: nameOf(value) })),
  ...(props.kind === "contacts" ? [{ value: PROFILE, label: t("importing.profile") }] : []),
  { value: LEFT_OUT, label: t("importing.leaveOut") },
]);

function missing(sheet: Row): string {
  const groups: string[][] = props.preview.required;
  return groups
    .filter((group) => !sheet.columns.some((column: Row) => group.includes(column.field)))
    .map((group) => group.map(nameOf).join(" / "))
    .join(", ");
}

function assign(sheet: Row, header: string, field: string) {
  const rivals = sheet.columns.filter((column: Row) => column.field === field && !REPEATABLE.includes(field));
  const freed = [header, ...rivals.map((column: Row) => column.header)];
  const others = Object.fromEntries(Object.entries(props.mapping).filter(([each]) => !freed.includes(each)));
  emit("map", field === PROFILE ? others : { ...others, [header]: field === LEFT_OUT ? null : field });
}
</script>

<template>
  <ImportCounts :counts="preview" />
  <template v-for="(sheet, place) in preview.sheets" :key="place">
    <strong v-if="preview.sheets.length > 1">{{ sheet.sheet }}</strong>
    <el-alert
      v-if="missing(sheet)"
      :title="t('importing.missing', { fields: missing(sheet) })"
      type="warning"
      :closable="false"
    />
    <el-table :data="columnsOf(sheet)">
      <el-table-column prop="header" :label="t('importing.column')" width="170" />
      <el-table-column :label="t('importing.readAs')" width="220">
        <template #default="{ row }">
          <el-select
            :model-value="row.field ?? unmapped(row)"
            :options
            :disabled
            :aria-label="row.header"
            @change="assign(sheet, row.header, $event)"
          />
        </template>
      </el-table-column>
      <el-table-column
        :label="t('importing.sample')"
        :formatter="(row: Row) => row.sample.join(' · ')"
        class-name="muted"
        min-width="200"
        show-overflow-tooltip
      />
    </el-table>
  </template>
  <el-table v-if="!preview.sheets.length && preview.records.length" :data="preview.records" max-height="300">
    <el-table-column
      v-for="name in kind === 'knowledge' ? ['title', 'text'] : ['word']"
      :key="name"
      :prop="name"
      :label="nameOf(name)"
      show-overflow-tooltip
    />
  </el-table>
  <SkippedRows v-if="preview.imported || !preview.sheets.some(missing)" :rows="preview.skipped_rows" />
</template>
