<!-- What a customer is told: the same in any language, or in Chinese and English, and otherwise for some segments. -->
<script setup lang="ts">
import { Delete } from "@element-plus/icons-vue";
import { computed, inject, toValue } from "vue";

import type { Row } from "@/api/client";
import { SUBJECTS } from "@/forms/schema";
import { t, valueLabel } from "@/i18n";

import { SEGMENTS } from "./fields";

const { plain } = defineProps<{ id?: string; plain?: boolean }>();
const stored = defineModel<Row | string | null>();
const [subjects, segments] = [inject(SUBJECTS, []), inject(SEGMENTS, [])];

const text = computed((): Row =>
  typeof stored.value === "string" ? { zh: stored.value, en: stored.value } : (stored.value ?? {}),
);
const isSplit = computed(() => typeof stored.value === "object" && stored.value !== null);
const unused = computed(() => toValue(segments).filter(({ value }) => !(String(value) in (text.value.segments ?? {}))));

const change = (fields: Row) => (stored.value = { ...text.value, ...fields });
const changeSegment = (name: string, wording: unknown) =>
  change({ segments: { ...text.value.segments, [name]: wording } });

function removeSegment(name: string) {
  change({ segments: Object.fromEntries(Object.entries(text.value.segments).filter(([each]) => each !== name)) });
}

function insert(path: string) {
  const added = (wording?: string) => `${wording ?? ""}{{ ${path} }}`;
  if (isSplit.value) change({ zh: added(text.value.zh), en: added(text.value.en) });
  else stored.value = added(text.value.zh);
}
</script>

<template>
  <div class="wording">
    <el-input
      v-if="!isSplit"
      :id
      :model-value="text.zh"
      type="textarea"
      :autosize="{ minRows: 2 }"
      @update:model-value="stored = $event"
    />
    <label v-for="each in isSplit ? ['zh', 'en'] : []" :key="each" class="muted">
      {{ valueLabel(each, "language") }}
      <el-input
        :model-value="text[each]"
        type="textarea"
        :autosize="{ minRows: 2 }"
        @update:model-value="change({ [each]: $event || undefined })"
      />
    </label>
    <div v-for="(wording, name) in text.segments as Row" :key="name" class="segment">
      <div class="row">
        <el-tag type="info">{{ name }}</el-tag>
        <el-button link :icon="Delete" :aria-label="t('action.remove')" @click="removeSegment(name)" />
      </div>
      <TextField :model-value="wording" plain @update:model-value="changeSegment(name, $event)" />
    </div>
    <div class="row">
      <el-dropdown trigger="click" max-height="260" @command="insert">
        <el-button link type="primary" size="small">{{ t("canvas.insertValue") }}</el-button>
        <template #dropdown>
          <el-dropdown-item
            v-for="{ value, label } in toValue(subjects)"
            :key="String(value)"
            :command="String(value)"
            >{{ label }}</el-dropdown-item
          >
        </template>
      </el-dropdown>
      <el-button v-if="!isSplit" link type="primary" size="small" @click="change({})">{{
        t("canvas.byLanguage")
      }}</el-button>
      <el-dropdown v-if="!plain && unused.length" trigger="click" @command="changeSegment($event, '')">
        <el-button link type="primary" size="small">{{ t("canvas.bySegment") }}</el-button>
        <template #dropdown>
          <el-dropdown-item v-for="{ label } in unused" :key="label" :command="label">{{ label }}</el-dropdown-item>
        </template>
      </el-dropdown>
    </div>
  </div>
</template>

<style scoped>
.wording,
.segment {
  display: grid;
  gap: 4px;
}

.segment {
  padding-left: 10px;
  border-left: 2px solid var(--line);
}
</style>
