<!-- One step of a scenario: what happens, and then only the checks that have been chosen. -->
<script setup lang="ts">
import { Close } from "@element-plus/icons-vue";
import { computed, inject } from "vue";

import type { Row } from "@/api/client";
import LabelledField from "@/forms/LabelledField.vue";
import { FORM, resolved, type Schema } from "@/forms/schema";
import { label, t } from "@/i18n";

import { actionOf, BLANKS } from "./steps";

const { schema, path } = defineProps<{ id?: string; schema: Schema; path: string; disabled?: boolean }>();
const step = defineModel<Row>({ default: () => ({}) });
const context = inject(FORM)!;

const action = computed({
  get: () => actionOf(step.value),
  set: (now) => {
    const expect = step.value.expect && { ...step.value.expect, reached: undefined };
    step.value = { [now]: BLANKS[now], expect };
  },
});
const actions = Object.keys(BLANKS).map((value) => ({ value, label: t(`improve.step.${value}`) }));

const checks = computed((): Schema => resolved(schema.properties.expect, context.root).properties);
const names = computed(() => Object.keys(checks.value).filter((name) => name !== "reached" || step.value.simulate));
const isChosen = (name: string) => step.value.expect?.[name] !== undefined;
const schemaOf = (given: Schema): Schema => ({ ...resolved(given, context.root), owner: "scenario" });

function expect(name: string, value: unknown) {
  step.value = { ...step.value, expect: { ...step.value.expect, [name]: value } };
}

const blankOf = (name: string) =>
  ({ array: [], object: {}, boolean: true })[schemaOf(checks.value[name]).type as "array"] ?? null;
</script>

<template>
  <div class="step stack" :data-step="path">
    <div class="row">
      <strong>{{ t("improve.stepNumber", Number(path.split(".").at(-1)) + 1) }}</strong>
      <el-select v-model="action" class="action" :options="actions" :aria-label="t('field.kind')" />
    </div>
    <LabelledField
      v-if="BLANKS[action] !== true"
      :key="action"
      :name="action"
      :path="`${path}.${action}`"
      :schema="{ ...schemaOf(schema.properties[action]), nullable: false }"
      :model-value="step[action]"
      @update:model-value="step = { ...step, [action]: $event ?? BLANKS[action] }"
    />
    <div v-for="name in names.filter(isChosen)" :key="name" class="check">
      <LabelledField
        class="grow"
        :name
        :path="`${path}.expect.${name}`"
        :schema="schemaOf(checks[name])"
        :model-value="step.expect[name]"
        @update:model-value="expect(name, $event ?? null)"
      />
      <el-button link :icon="Close" :aria-label="t('improve.removeCheck')" @click="expect(name, undefined)" />
    </div>
    <div>
      <el-dropdown trigger="click" max-height="320" @command="expect($event, blankOf($event))">
        <el-button link type="primary">{{ t("improve.addCheck") }}</el-button>
        <template #dropdown>
          <el-dropdown-menu>
            <el-dropdown-item v-for="name in names.filter((each) => !isChosen(each))" :key="name" :command="name">
              {{ label(name, ["scenario"]) }}
            </el-dropdown-item>
          </el-dropdown-menu>
        </template>
      </el-dropdown>
    </div>
  </div>
</template>

<style scoped>
.step {
  gap: 10px;
  padding: 12px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: #fafbfc;
}

.action {
  width: 240px;
}

.check {
  display: flex;
  align-items: start;
  gap: 8px;
}
</style>
