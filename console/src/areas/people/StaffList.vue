<!-- The accounts, and adding one. It needs an admin, or the platform for its own accounts. -->
<script setup lang="ts">
import { computed, useTemplateRef } from "vue";

import { api, everything, type Row } from "@/api/client";
import { confirmed, done } from "@/components/feedback";
import type { Column } from "@/components/lists";
import { usePicker } from "@/components/pickers";
import RecordList from "@/components/RecordList.vue";
import StatusTag from "@/components/StatusTag.vue";
import { t, valueLabel } from "@/i18n";
import { isPlatform, me } from "@/session";

const list = useTemplateRef("list");
const groups = usePicker(async () => {
  const found = isPlatform() ? [] : await everything((query) => api.GET("/api/groups", { params: { query } }));
  return found.map(({ id, name }) => ({ value: id, label: name }));
});

const roles = ["agent", "manager", "admin"].map((value) => ({ value, label: valueLabel(value, "role") }));
const form = computed(() => ({
  schema: "NewAccount",
  hidden: ["available", "disabled", ...(isPlatform() ? ["role", "group_id", "data_scope", "wecom_id"] : [])],
  fields: {
    role: { options: roles },
    group_id: { options: groups.options.value },
    password: { schema: { format: "password" } },
  },
}));
const ofTenant: Column[] = [
  { key: "role", as: "value" },
  { key: "group_id", text: (row) => groups.nameOf(row.group_id) },
  {
    key: "data_scope",
    text: (row) => valueLabel(row.role === "agent" ? row.data_scope : "company", "data_scope"),
    minWidth: 160,
  },
];

const create = (body: Row) =>
  api.POST("/api/staff", { body: { ...body, ...(isPlatform() && { role: "platform" }) } as never });
const change = (body: Row, row: Row) =>
  api.PATCH("/api/staff/{staff_id}", { params: { path: { staff_id: row.id } }, body });

async function toggle(row: Row) {
  if (!row.disabled && !(await confirmed(t("people.disableAsk", { name: row.name }), t("people.disable")))) return;
  await change({ disabled: !row.disabled }, row);
  done();
  await list.value!.reload();
}
</script>

<template>
  <RecordList
    ref="list"
    scope="staff"
    :noun="t('people.account')"
    :empty="t('people.noStaff')"
    :list="(query) => api.GET('/api/staff', { params: { query } })"
    :columns="[
      { key: 'name', minWidth: 160 },
      { key: 'username' },
      ...(isPlatform() ? [] : ofTenant),
      { key: 'status' },
    ]"
    :form
    :edit-form="{ schema: 'AccountChange' }"
    :create
    :update="change"
  >
    <template #cell-status="{ row }"
      ><StatusTag :value="row.disabled ? 'disabled' : 'active'" field="account"
    /></template>
    <template #actions="{ row }">
      <el-button link type="primary" :disabled="row.id === me?.staff?.id" @click="toggle(row)">
        {{ t(row.disabled ? "people.enable" : "people.disable") }}
      </el-button>
    </template>
  </RecordList>
</template>
