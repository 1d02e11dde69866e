<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import { api, got, type Row } from "@/api/client";
import CopyText from "@/components/CopyText.vue";
import { confirmed } from "@/components/feedback";
import { count } from "@/components/format";
import PageFrame from "@/components/PageFrame.vue";
import RecordList from "@/components/RecordList.vue";
import FormDialog from "@/forms/FormDialog.vue";
import { t } from "@/i18n";

import { scope } from "./shared";

const table = useTemplateRef("table");
const [made, limited, staffed] = [ref<Row>(), ref<Row>(), ref<Row>()];

const of = (row: Row) => ({ path: { tenant_id: row.id } });
const limit = (key: string) => ({
  key,
  minWidth: 135,
  text: (row: Row) => (row.limits[key] == null ? t("platform.unlimited") : count(row.limits[key])),
});

async function create(body: never) {
  made.value = { ...(body as Row), ...(await got(api.POST("/api/tenants", { body }))) };
}

async function addKey(row: Row) {
  if (!(await confirmed(t("platform.newKeyAsk", row), t("platform.newKey")))) return;
  made.value = { ...row, ...(await got(api.POST("/api/tenants/{tenant_id}/keys", { params: of(row) }))) };
}

async function setLimits(body: never) {
  await api.PUT("/api/tenants/{tenant_id}/limits", { params: of(limited.value!), body });
  await table.value!.reload();
}
</script>

<template>
  <PageFrame>
    <section v-if="made" class="card">
      <h2>{{ t("platform.keyShownOnce", made) }}</h2>
      <CopyText :text="made.api_key" />
    </section>
    <RecordList
      ref="table"
      :scope
      :noun="t('platform.tenant')"
      :list="(query) => api.GET('/api/tenants', { params: { query } })"
      :filters="[{ key: 'q' }]"
      :columns="[
        { key: 'name', minWidth: 150 },
        { key: 'slug', as: 'code' },
        limit('turns_per_minute'),
        limit('tokens_per_month'),
        { key: 'created_at' },
      ]"
      :empty="t('platform.noTenants')"
      :form="{ schema: 'NewTenant', only: ['name', 'slug'] }"
      :create
      :actions-width="260"
    >
      <template #actions="{ row }">
        <el-button link type="primary" @click="limited = row">{{ t("platform.limits") }}</el-button>
        <el-button link type="primary" @click="staffed = row">{{ t("platform.addAdmin") }}</el-button>
        <el-button link type="primary" @click="addKey(row)">{{ t("platform.newKey") }}</el-button>
      </template>
    </RecordList>
    <FormDialog
      v-if="limited"
      :title="`${t('platform.limits')} · ${limited.name}`"
      :form="{ schema: 'TenantLimits', scope }"
      :initial="limited.limits"
      :submit="setLimits"
      @close="limited = undefined"
    />
    <FormDialog
      v-if="staffed"
      :title="`${t('platform.addAdmin')} · ${staffed.name}`"
      :form="{ schema: 'NewAdmin', scope }"
      :submit="(body) => api.POST('/api/tenants/{tenant_id}/admins', { params: of(staffed!), body })"
      @close="staffed = undefined"
    />
  </PageFrame>
</template>
