<script setup lang="ts">
import { api, type Row } from "@/api/client";
import { actionName } from "@/areas/channels/actions";
import DataList from "@/components/DataList.vue";
import { NOTHING } from "@/components/format";
import type { Filter } from "@/components/lists";
import PageFrame from "@/components/PageFrame.vue";
import { useColleagues } from "@/components/pickers";
import { labelOrName, t } from "@/i18n";
import { isPlatform } from "@/session";

const DAY_MS = 86_400_000;
const SCOPES = ["audit", "staff", "channel"];

const colleagues = isPlatform() ? undefined : useColleagues();
const filters = (): Filter[] => [
  ...(colleagues ? [{ key: "staff_id", options: colleagues.options.value }] : []),
  { key: "days", options: [1, 7, 30].map((value) => ({ value, label: t("channels.lastDays", value) })) },
  { key: "object" },
];

const objectOf = ({ objects }: Row): string => objects.id ?? (Object.values(objects).join(" · ") || NOTHING);

function list({ days, ...rest }: Row) {
  const since = days ? new Date(Date.now() - days * DAY_MS).toISOString() : undefined;
  return api.GET("/api/audit", { params: { query: { ...rest, since } } });
}
</script>

<template>
  <PageFrame>
    <DataList
      scope="audit"
      :list
      :empty="t('channels.noChanges')"
      :filters="filters()"
      :columns="[
        { key: 'created_at' },
        { key: 'staff_id', text: (row) => row.staff_name ?? t('shell.byKey') },
        { key: 'role', as: 'value', width: 110 },
        { key: 'action', text: (row) => actionName(row.action), minWidth: 150 },
        {
          key: 'fields',
          text: (row) => row.fields.map((name: string) => labelOrName(name, SCOPES)).join(' · '),
          minWidth: 180,
        },
        { key: 'object', minWidth: 140 },
      ]"
    >
      <template #cell-object="{ row }">
        <RouterLink v-if="row.objects.thread_id" :to="{ name: 'inbox', params: { threadId: row.objects.thread_id } }">{{
          t("field.thread_id")
        }}</RouterLink>
        <div v-else class="muted object" :title="objectOf(row)">{{ objectOf(row) }}</div>
      </template>
    </DataList>
  </PageFrame>
</template>

<style scoped>
.object {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
  user-select: all;
}
</style>
