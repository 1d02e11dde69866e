<!-- A condition, built from comparisons and groups. `provide(SUBJECTS)` lists what can be tested. -->
<script setup lang="ts">
import { Delete } from "@element-plus/icons-vue";
import { computed, inject, toValue } from "vue";

import type { Row } from "@/api/client";
import { SUBJECTS } from "@/forms/schema";
import { t, valueLabel } from "@/i18n";

const OPERATORS = ["eq", "ne", "gt", "ge", "lt", "le", "contains", "in", "between", "not_null", "empty", "regex"];
const KINDS = ["field", "all", "any", "not", "expression"] as const;
type Kind = (typeof KINDS)[number];

defineProps<{ id?: string }>();
const stored = defineModel<Row | string | null>();
const subjects = inject(SUBJECTS, []);

const condition = computed(() => (typeof stored.value === "string" ? { expression: stored.value } : stored.value));
const kind = computed(() => KINDS.find((each) => condition.value?.[each] != null) ?? "field");
const comparison = () => ({ field: "", op: "eq" });

function become(next: Kind) {
  const inner = kind.value === "field" ? condition.value : comparison();
  const parts = condition.value?.all ?? condition.value?.any ?? [inner];
  stored.value = {
    field: comparison(),
    all: { all: parts },
    any: { any: parts },
    not: { not: inner },
    expression: { expression: "" },
  }[next];
}

/** What is typed stays text, unless it is exactly how a number or a yes or no is written. */
function read(text: string): unknown {
  if (text === "true" || text === "false") return text === "true";
  return text && String(Number(text)) === text && Number.isFinite(Number(text)) ? Number(text) : text;
}

const change = (fields: Row) => (stored.value = { ...condition.value, ...fields });
const isList = (op: string) => op === "in" || op === "between";
const takesValue = (op: string) => op !== "not_null" && op !== "empty";

function changeOperator(op: string) {
  const keeps = takesValue(op) && isList(op) === isList(condition.value!.op);
  change({ op, value: keeps ? condition.value!.value : undefined });
}
</script>

<template>
  <el-button v-if="!condition" @click="stored = comparison()">{{ t("condition.add") }}</el-button>
  <div v-else class="condition">
    <div class="head">
      <el-select
        :model-value="kind"
        :options="KINDS.map((value) => ({ value, label: t(`condition.${value}`) }))"
        :aria-label="t('field.kind')"
        size="small"
        @change="become"
      />
      <el-button link :icon="Delete" :aria-label="t('action.remove')" @click="stored = undefined" />
    </div>
    <el-input
      v-if="kind === 'expression'"
      :id
      :model-value="condition.expression"
      type="textarea"
      autosize
      placeholder="goals.budget > 5000"
      @update:model-value="stored = { expression: $event }"
    />
    <ConditionField
      v-else-if="kind === 'not'"
      :model-value="condition.not"
      @update:model-value="stored = $event && { not: $event }"
    />
    <template v-else-if="kind !== 'field'">
      <ConditionField
        v-for="(part, place) in condition[kind] as Row[]"
        :key="place"
        :model-value="part"
        @update:model-value="change({ [kind]: condition[kind].toSpliced(place, 1, ...($event ? [$event] : [])) })"
      />
      <div>
        <el-button size="small" @click="change({ [kind]: [...condition[kind], comparison()] })">{{
          t("condition.add")
        }}</el-button>
      </div>
    </template>
    <div v-else class="comparison">
      <el-select
        :id
        :model-value="condition.field"
        :options="toValue(subjects)"
        :placeholder="t('condition.subject')"
        :aria-label="t('condition.subject')"
        allow-create
        default-first-option
        filterable
        @change="change({ field: $event })"
      />
      <el-select
        :model-value="condition.op"
        :options="OPERATORS.map((value) => ({ value, label: valueLabel(value, 'op') }))"
        :aria-label="t('condition.operator')"
        @change="changeOperator"
      />
      <el-input-tag
        v-if="isList(condition.op)"
        :model-value="(condition.value ?? []).map(String)"
        :max="condition.op === 'between' ? 2 : undefined"
        :placeholder="t('form.pressEnter')"
        :aria-label="t('form.value')"
        @update:model-value="change({ value: ($event ?? []).map(read) })"
      />
      <el-input
        v-else-if="takesValue(condition.op)"
        :model-value="String(condition.value ?? '')"
        :placeholder="t('form.value')"
        :aria-label="t('form.value')"
        @update:model-value="change({ value: condition.op === 'regex' ? $event : read($event) })"
      />
    </div>
  </div>
</template>

<style scoped>
.condition {
  display: grid;
  gap: 8px;
  padding: 10px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: #fafbfc;
}

.head {
  display: flex;
  justify-content: space-between;
}

.head .el-select {
  width: 150px;
}

.comparison {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(130px, 1fr));
  gap: 6px;
}
</style>
