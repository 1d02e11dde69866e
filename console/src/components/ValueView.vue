<!-- Any JSON value as people read it: a record as labelled lines, a list as tags or as blocks. -->
<script setup lang="ts">
import { moment, NOTHING } from "@/components/format";
import { labelOrName, t } from "@/i18n";

defineProps<{ value: unknown; scope?: string }>();

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
const isBlank = (value: unknown) => value == null || value === "" || (isRecord(value) && !Object.keys(value).length);

function plain(value: unknown): string {
  if (typeof value === "boolean") return t(value ? "common.yes" : "common.no");
  return /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/.test(String(value)) ? moment(String(value)) : String(value);
}
</script>

<template>
  <span v-if="isBlank(value)" class="muted">{{ NOTHING }}</span>
  <span v-else-if="Array.isArray(value) && !value.some(isRecord)" class="row tags">
    <el-tag v-for="(item, place) in value" :key="place" type="info" disable-transitions>{{ plain(item) }}</el-tag>
  </span>
  <div v-else-if="Array.isArray(value)">
    <div v-for="(item, place) in value" :key="place" class="block"><ValueView :value="item" :scope /></div>
  </div>
  <dl v-else-if="isRecord(value)">
    <template v-for="(item, name) in value" :key="name">
      <dt class="muted">{{ labelOrName(name, scope ? [scope] : []) }}</dt>
      <dd><ValueView :value="item" :scope /></dd>
    </template>
  </dl>
  <span v-else class="text">{{ plain(value) }}</span>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: fit-content(40%) minmax(0, 1fr);
  align-items: baseline;
  gap: 6px 16px;
  margin: 0;
}

dd {
  margin: 0;
}

.tags {
  gap: 4px;
}

.tags .el-tag {
  height: auto;
  min-height: 24px;
  white-space: normal;
}

.block + .block {
  margin-top: 8px;
  padding-top: 8px;
  border-top: 1px solid var(--line);
}
</style>
