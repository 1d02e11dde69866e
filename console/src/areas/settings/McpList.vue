<script setup lang="ts">
import { useTemplateRef } from "vue";

import { api, type Row } from "@/api/client";
import { done } from "@/components/feedback";
import { requireUnused } from "@/components/names";
import RecordList from "@/components/RecordList.vue";
import { t } from "@/i18n";
import { isAdmin } from "@/session";

import { named, specsOf, useNamed } from "./integrations";

const [schema, table] = [useNamed("McpAddress"), useTemplateRef("table")];

const list = (query: Row) => specsOf("/api/mcp-servers", query);
const update = ({ name, ...spec }: Row) =>
  api.PUT("/api/mcp-servers/{name}", { ...named({ name }), body: spec as never });
const editing = {
  create: (body: Row) => requireUnused(list, body).then(() => update(body)),
  update,
  remove: (row: Row) => api.DELETE("/api/mcp-servers/{name}", named(row)),
};

async function refresh(row: Row) {
  await api.POST("/api/mcp-servers/{name}/refresh", named(row));
  done(t("integrations.refreshed"));
  await table.value!.reload();
}
</script>

<template>
  <RecordList
    ref="table"
    :noun="t('integrations.server')"
    scope="mcp"
    :list
    :columns="[
      { key: 'name', as: 'code' },
      { key: 'url', minWidth: 200 },
      { key: 'tools', minWidth: 320 },
    ]"
    :empty="t('integrations.noServers')"
    :form="{ schema: schema ?? 'McpAddress', fields: { url: { rows: 0 } } }"
    :edit-form="{ locked: ['name'] }"
    :actions-width="200"
    v-bind="isAdmin() && schema ? editing : {}"
  >
    <template #cell-tools="{ row }">
      <div class="row">
        <el-tag
          v-for="(tool, name) in row.tools"
          :key="name"
          :type="tool.read_only ? 'info' : 'warning'"
          :title="tool.description"
        >
          {{ tool.read_only ? name : t("integrations.writing", { name }) }}
        </el-tag>
      </div>
      <div v-for="(cause, name) in row.skipped" :key="name" class="muted">
        {{ t("integrations.skipped", { name, cause }) }}
      </div>
    </template>
    <template v-if="isAdmin()" #actions="{ row }">
      <el-button link type="primary" @click="refresh(row)">{{ t("integrations.refresh") }}</el-button>
    </template>
  </RecordList>
</template>
