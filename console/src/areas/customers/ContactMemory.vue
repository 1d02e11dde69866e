<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import { api, got, type Row } from "@/api/client";
import { confirmed } from "@/components/feedback";
import { moment, percent } from "@/components/format";
import RecordList from "@/components/RecordList.vue";
import ValueView from "@/components/ValueView.vue";
import { t, valueLabel } from "@/i18n";
import { can } from "@/session";

const FACT = {
  type: "object",
  required: ["topic", "text"],
  properties: { topic: { type: "string" }, text: { type: "string" } },
};

const { id } = defineProps<{ id: string }>();
const [params, table, memory] = [{ path: { contact_id: id } }, useTemplateRef("table"), ref<Row>()];

async function list() {
  memory.value = await got(api.GET("/api/memory/{contact_id}", { params }));
  return { data: memory.value!.facts };
}

const write = ({ topic = "", text = "" }: Row) =>
  api.PATCH("/api/memory/{contact_id}", { params, body: { facts: { [topic]: text } } });

async function forget() {
  if (!(await confirmed(t("customers.forgetAsk"), t("customers.forget")))) return;
  await api.DELETE("/api/memory/{contact_id}", { params });
  await table.value!.reload();
}

const habits = ({ language, message_length, active_hours, ...rest }: Row) => ({
  language: valueLabel(language),
  message_length: valueLabel(message_length, "message_length"),
  active_hours: active_hours.map((hour: number) => `${hour}:00`),
  ...rest,
});
</script>

<template>
  <div class="stack">
    <RecordList
      ref="table"
      :noun="t('customers.fact')"
      scope="customers"
      :list
      :columns="[
        { key: 'topic' },
        { key: 'text', minWidth: 220 },
        { key: 'confidence', text: (row) => (row.thread_id ? percent(row.confidence) : t('customers.byStaff')) },
      ]"
      :empty="t('customers.noFacts')"
      :form="{ schema: FACT }"
      :edit-form="{ locked: ['topic'] }"
      :create="write"
      :update="write"
      :remove="({ topic }) => write({ topic, text: null })"
    >
      <template #toolbar>
        <el-button v-if="can('manage', 'contacts')" type="danger" plain @click="forget">{{
          t("customers.forget")
        }}</el-button>
      </template>
    </RecordList>
    <section v-if="memory?.habits.language" class="card">
      <h2>{{ t("customers.habits") }}</h2>
      <ValueView :value="habits(memory.habits)" scope="customers" />
    </section>
    <template v-for="each in memory?.conversations" :key="each.thread_id">
      <section v-if="each.summary" class="card text">
        <div class="muted">{{ moment(each.heard_at) }}</div>
        <div>{{ each.summary }}</div>
      </section>
    </template>
  </div>
</template>
