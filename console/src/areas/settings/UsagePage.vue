<script setup lang="ts">
import { ref } from "vue";

import { api, got, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import { count, recentMonths } from "@/components/format";
import type { Column } from "@/components/lists";
import PageFrame from "@/components/PageFrame.vue";
import { t } from "@/i18n";

const months = recentMonths();
const total = ref<Row>();

async function lines({ month }: Row) {
  const statement = await got(api.GET("/api/usage", { params: { query: { month } } }));
  total.value = statement.total;
  return { data: statement.lines.toReversed() };
}

const chain = (key: string): Column => ({
  key,
  text: (row) => (key !== "standard" && row[key].join() === row.standard.join() ? "" : row[key].join(" → ")),
});
</script>

<template>
  <PageFrame>
    <DataList
      scope="ownUsage"
      :list="lines"
      :filters="[{ key: 'month', options: months, initial: months[0] }]"
      :columns="[
        { key: 'day' },
        { key: 'scene', as: 'value' },
        { key: 'model' },
        ...['requests', 'input_tokens', 'output_tokens', 'cost'].map((key): Column => ({ key, as: 'count' })),
      ]"
      :empty="t('settings.noUsage')"
    >
      <template #toolbar>
        <strong v-if="total">
          {{
            t("testChat.used", {
              calls: count(total.requests),
              tokens: count(total.input_tokens + total.output_tokens),
              cost: total.cost,
            })
          }}
        </strong>
      </template>
    </DataList>
    <div>
      <strong>{{ t("settings.chains") }}</strong>
      <div class="muted">{{ t("settings.chainsAbout") }}</div>
    </div>
    <DataList
      scope="ownUsage"
      :list="(query) => api.GET('/api/scenes', { params: { query } })"
      :columns="[{ key: 'scene', as: 'value' }, ...['standard', 'lite', 'pro'].map(chain)]"
    />
  </PageFrame>
</template>
