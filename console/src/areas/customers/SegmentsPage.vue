<script setup lang="ts">
import { provide } from "vue";

import { api, type Row } from "@/api/client";
import PageFrame from "@/components/PageFrame.vue";
import RecordList from "@/components/RecordList.vue";
import { requireUnused } from "@/components/unused";
import { SUBJECTS } from "@/forms/schema";
import { labelOrName, t, valueLabel } from "@/i18n";
import { can } from "@/session";

const SEGMENT = {
  type: "object",
  required: ["name", "when"],
  properties: { name: { type: "string" }, when: { type: "object", model: "Condition" } },
};
const FIELDS = ["tags", "name", "phone", "email", "opted_out", "profile.city"].map((name) => `contact.${name}`);

const subject = (field: string) => labelOrName(field.replace(/^contact\.(profile\.)?/, ""), ["customers"]);
provide(SUBJECTS, () => FIELDS.map((value) => ({ value, label: subject(value) })));

function worded(when: Row): string {
  const group = ["all", "any", "not"].find((kind) => when[kind]);
  if (group) return `${t(`condition.${group}`)} (${[when[group]].flat().map(worded).join("; ")})`;
  return when.expression ?? `${subject(when.field)} ${valueLabel(when.op ?? "eq", "op")} ${when.value ?? ""}`;
}

const list = (query: Row) => api.GET("/api/segments", { params: { query } });
const update = ({ name, when }: Row) => api.PUT("/api/segments/{name}", { params: { path: { name } }, body: { when } });
const create = (body: Row) => requireUnused(list, "name", body).then(() => update(body));
const remove = ({ name }: Row) => api.DELETE("/api/segments/{name}", { params: { path: { name } } });
</script>

<template>
  <PageFrame>
    <RecordList
      :noun="t('customers.segment')"
      scope="segment"
      :list
      :columns="[{ key: 'name' }, { key: 'when', text: (row) => worded(row.when), minWidth: 320 }]"
      :empty="t('customers.noSegments')"
      :form="{ schema: SEGMENT }"
      :edit-form="{ locked: ['name'] }"
      :actions-width="220"
      v-bind="can('manage', 'contacts') ? { create, update, remove } : {}"
    >
      <template #actions="{ row }">
        <RouterLink :to="{ name: 'contacts', query: { segment: row.name } }">{{ t("customers.members") }}</RouterLink>
      </template>
    </RecordList>
  </PageFrame>
</template>
