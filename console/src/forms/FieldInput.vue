<!-- The control for one value, chosen by its schema. An empty control is `undefined`, and shows the default. -->
<script setup lang="ts">
import { computed, inject } from "vue";

import type { Option } from "@/components/lists";
import ConditionField from "@/forms/ConditionField.vue";
import DurationField from "@/forms/DurationField.vue";
import ListField from "@/forms/ListField.vue";
import LooseField from "@/forms/LooseField.vue";
import MapField from "@/forms/MapField.vue";
import RecordFields from "@/forms/RecordFields.vue";
import { blankOf, FORM, optionsFor, resolved, rowsOf, type Schema } from "@/forms/schema";
import UnionField from "@/forms/UnionField.vue";
import { t, valueLabel } from "@/i18n";

const DATES: Record<string, { type: "date" | "datetime"; valueFormat: string }> = {
  date: { type: "date", valueFormat: "YYYY-MM-DD" },
  "date-time": { type: "datetime", valueFormat: "YYYY-MM-DDTHH:mm:ssZ" },
  "local-date-time": { type: "datetime", valueFormat: "YYYY-MM-DDTHH:mm:ss" },
};

const props = defineProps<{ id?: string; name: string; path: string; schema: Schema }>();
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- each control has its own type of value
const stored = defineModel<any>();
const context = inject(FORM)!;

const options = computed(() => optionsFor(context.form, props.name, props.schema));
const schema = computed((): Schema => ({ ...props.schema, ...options.value.schema }));
const items = computed(() => (schema.value.items ? resolved(schema.value.items, context.root) : undefined));
const disabled = computed(() => context.form.locked?.includes(props.path));
const rows = computed(() => rowsOf(schema.value, options.value));

const choices = computed((): Option[] | undefined => {
  const fixed: string[] | undefined = (items.value ?? schema.value).enum;
  return (
    options.value.options ??
    fixed?.map((each) => ({ value: each, label: valueLabel(each, schema.value.owner, props.name) }))
  );
});
const placeholder = computed(() => {
  const usual = schema.value.default;
  return (
    options.value.placeholder ??
    (usual == null || typeof usual === "object"
      ? ""
      : (choices.value?.find((each) => each.value === usual)?.label ?? String(usual)))
  );
});
const value = computed({
  get: () => {
    const showsDefault = ["boolean", "array", "object"].includes(schema.value.type) && stored.value === undefined;
    return (showsDefault ? schema.value.default : stored.value) ?? undefined;
  },
  set: (now) => (stored.value = now === "" || now === null ? undefined : now),
});
</script>

<template>
  <component :is="options.widget" v-if="options.widget" :id v-model="value" :path :schema :disabled />
  <el-select
    v-else-if="choices"
    :id
    v-model="value"
    :options="choices"
    :multiple="schema.type === 'array'"
    :allow-create="options.open"
    :placeholder
    :disabled
    default-first-option
    clearable
    filterable
  />
  <ConditionField v-else-if="schema.model === 'Condition'" :id v-model="value" />
  <DurationField v-else-if="schema.pattern?.includes('[dhms]')" :id v-model="value" :schema />
  <UnionField v-else-if="schema.choices" :id v-model="value" :name :path :schema />
  <el-switch v-else-if="schema.type === 'boolean'" :id v-model="value" :disabled />
  <el-input-number
    v-else-if="schema.type === 'integer' || schema.type === 'number'"
    :id
    v-model="value"
    class="full"
    :precision="schema.type === 'integer' ? 0 : undefined"
    :controls="false"
    align="left"
    :placeholder
    :disabled
  />
  <el-date-picker
    v-else-if="schema.format in DATES"
    :id
    v-model="value"
    v-bind="DATES[schema.format]"
    style="width: 100%"
    :disabled
  />
  <el-input v-else-if="schema.format === 'time-of-day'" :id v-model="value" type="time" :disabled />
  <el-input
    v-else-if="schema.type === 'string'"
    :id
    v-model="value"
    :type="rows ? 'textarea' : schema.format === 'password' ? 'password' : 'text'"
    :autosize="{ minRows: rows, maxRows: 16 }"
    :autocomplete="schema.format === 'password' ? 'new-password' : 'off'"
    :placeholder
    :disabled
  />
  <el-input-tag
    v-else-if="items?.type === 'string' && !items.format && !rowsOf(items, options)"
    :id
    :model-value="value"
    :placeholder="t('form.pressEnter')"
    :disabled
    @update:model-value="value = $event ?? []"
  />
  <ListField v-else-if="schema.type === 'array'" v-model="value" :name :path :schema />
  <el-button v-else-if="schema.properties && schema.nullable && !value" @click="value = blankOf(schema)">
    {{ t("form.setUp") }}
  </el-button>
  <div v-else-if="schema.properties" class="group">
    <RecordFields v-model="value" :schema :path />
    <el-button v-if="schema.nullable" link type="danger" @click="value = null">{{ t("action.remove") }}</el-button>
  </div>
  <MapField v-else-if="schema.type === 'object'" v-model="value" :name :path :schema />
  <LooseField v-else :id v-model="value" />
</template>

<style scoped>
.full {
  width: 100%;
}

.group {
  padding: 12px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: #fafbfc;
}

.group > .el-button {
  margin-top: 8px;
}
</style>
