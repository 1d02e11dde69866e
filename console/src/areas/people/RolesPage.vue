<script setup lang="ts">
import { api, got, type Row } from "@/api/client";
import { done, useLoaded } from "@/components/feedback";
import PageFrame from "@/components/PageFrame.vue";
import RecordList from "@/components/RecordList.vue";
import { hint, label, t, valueLabel } from "@/i18n";

const ROLES = ["manager", "agent"] as const;
const levels = ["none", "use", "manage"].map((value) => ({ value, label: valueLabel(value, "areaLevel") }));

const { data: roles, error, reload } = useLoaded(() => got(api.GET("/api/roles")));

async function change(role: (typeof ROLES)[number], body: Row) {
  await api.PATCH("/api/roles/{role}", { params: { path: { role } }, body }).finally(reload);
  done();
}

const group = (row: Row) => ({ path: { group_id: row.id } });
</script>

<template>
  <PageFrame>
    <section class="card">
      <el-alert v-if="error" :title="error" type="error" :closable="false" />
      <el-table v-else :data="Object.keys(roles?.agent ?? {}).map((area) => ({ area }))">
        <el-table-column :label="t('people.area')" min-width="300">
          <template #default="{ row, $index }">
            <template v-if="$index >= 0">
              <strong>{{ label(row.area, ["area"]) }}</strong>
              <div class="muted">{{ hint(row.area, ["area"]) }}</div>
            </template>
          </template>
        </el-table-column>
        <el-table-column v-for="role in ROLES" :key="role" :label="valueLabel(role, 'role')" width="250">
          <template #default="{ row }">
            <el-segmented
              :model-value="roles?.[role][row.area]"
              :options="levels"
              :aria-label="valueLabel(role, 'role')"
              @change="change(role, { [row.area]: $event })"
            />
          </template>
        </el-table-column>
      </el-table>
    </section>
    <RecordList
      scope="Group"
      :noun="t('people.group')"
      :empty="t('people.noGroups')"
      :list="(query) => api.GET('/api/groups', { params: { query } })"
      :columns="[{ key: 'name' }]"
      :form="{ schema: 'Group' }"
      :create="(body) => api.POST('/api/groups', { body })"
      :update="(body, row) => api.PUT('/api/groups/{group_id}', { params: group(row), body })"
      :remove="(row) => api.DELETE('/api/groups/{group_id}', { params: group(row) })"
    />
  </PageFrame>
</template>
