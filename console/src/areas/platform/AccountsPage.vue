<script setup lang="ts">
import { api, type Row } from "@/api/client";
import PageFrame from "@/components/PageFrame.vue";
import RecordList from "@/components/RecordList.vue";
import { t } from "@/i18n";

import { scope } from "./shared";

const create = (body: Row) => api.POST("/api/staff", { body: { ...body, role: "platform" } as never });
const update = ({ name, password, disabled }: Row, row: Row) =>
  api.PATCH("/api/staff/{staff_id}", { params: { path: { staff_id: row.id } }, body: { name, password, disabled } });
</script>

<template>
  <PageFrame>
    <RecordList
      :scope
      :noun="t('platform.account')"
      :list="(query) => api.GET('/api/staff', { params: { query } })"
      :columns="[{ key: 'name' }, { key: 'username' }, { key: 'disabled' }, { key: 'created_at' }]"
      :empty="t('platform.noAccounts')"
      :form="{ schema: 'NewAdmin' }"
      :edit-form="{
        schema: 'AccountChange',
        only: ['name', 'password', 'disabled'],
        fields: { password: { placeholder: t('platform.keyKept') } },
      }"
      :create
      :update
      :actions-width="90"
    />
  </PageFrame>
</template>
