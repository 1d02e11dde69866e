<script setup lang="ts">
import { computed, useTemplateRef } from "vue";

import { api, got, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import { useLoaded, usePolling } from "@/components/feedback";
import { count } from "@/components/format";
import PageFrame from "@/components/PageFrame.vue";
import { t, valueLabel } from "@/i18n";

import FigureRow from "./FigureRow.vue";
import { scope, useTenants } from "./shared";

const [tenants, table] = [useTenants().options, useTemplateRef("table")];
const { data, error, reload } = useLoaded(() => got(api.GET("/api/platform/queues")));
usePolling(reload, 5);

const kinds = ["generation", "learning", "timer"].map((value) => ({ value, label: valueLabel(value, "jobKind") }));
const kind = computed((): string => table.value?.query.kind ?? "generation");
const nameOf = ({ name }: Row) => (kind.value === "generation" ? name : valueLabel(name, "job", "purpose"));
</script>

<template>
  <PageFrame>
    <el-alert v-if="error" :title="error" type="error" :closable="false" />
    <template v-if="data">
      <FigureRow
        :figures="{
          runs: count(data.depths.runs),
          jobs: count(data.depths.jobs),
          timers: count(data.depths.timers),
          workers: count(data.workers.filter((each: Row) => each.is_alive).length),
        }"
      />
      <section class="card">
        <h2>{{ t("platform.heartbeats") }}</h2>
        <el-alert v-if="!data.workers.length" :title="t('platform.noWorkers')" type="error" :closable="false" />
        <div class="row">
          <el-tag v-for="each in data.workers" :key="each.id" :type="each.is_alive ? 'success' : 'danger'" size="large">
            {{ t("platform.worker", { ...each, seconds: Math.max(0, Math.round(each.silence)) }) }}
          </el-tag>
        </div>
      </section>
    </template>
    <DataList
      ref="table"
      :scope
      :list="(query) => api.GET('/api/platform/jobs', { params: { query } })"
      :filters="[
        { key: 'kind', options: kinds, initial: 'generation' },
        { key: 'tenant_id', options: tenants },
        { key: 'status', options: ['failed'] },
      ]"
      :columns="[
        { key: 'tenant' },
        { key: 'name', text: nameOf },
        { key: 'status' },
        ...(kind === 'timer'
          ? [{ key: 'attempts' }, { key: 'retry_at' }]
          : [{ key: 'error', minWidth: 240 }, { key: 'created_at' }, { key: 'finished_at' }]),
      ]"
      :empty="t('platform.noJobs')"
    />
  </PageFrame>
</template>
