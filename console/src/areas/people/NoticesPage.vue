<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import { api, ApiError, everything, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import { done } from "@/components/feedback";
import PageFrame from "@/components/PageFrame.vue";
import RecordList from "@/components/RecordList.vue";
import StatusTag from "@/components/StatusTag.vue";
import FormDialog from "@/forms/FormDialog.vue";
import { rooted, type FormProps } from "@/forms/schema";
import { newSigningSecret } from "@/forms/secrets";
import { t, valueLabel } from "@/i18n";

const SCHEMAS: Record<string, string> = { wecom_robot: "WecomRobot", wecom_app: "WecomApp", webhook: "SignedWebhook" };

const list = useTemplateRef("list");
const editing = ref<{ type: string; form: FormProps; initial: Row; isNew: boolean }>();

const named = (name: string) => ({ path: { name } });
const targets = () => everything((query) => api.GET("/api/notice-targets", { params: { query } }));

async function edit(type: string, row?: Row) {
  const own = await rooted(SCHEMAS[type]);
  const { events, ...rest } = own.properties;
  const schema = {
    ...own,
    properties: { name: { type: "string" }, ...rest, events },
    required: ["name", ...own.required],
  };
  const isMadeHere = type === "webhook" && !row;
  const form: FormProps = {
    schema,
    scope: "noticeTarget",
    advanced: ["base_url", "timeout"],
    locked: row ? ["name"] : [],
    fields: isMadeHere ? { secret: { schema: { format: undefined }, rows: 0 } } : {},
  };
  // A target is replaced whole, and its secrets never come back from the server.
  const initial = {
    ...row?.spec,
    name: row?.name,
    key: undefined,
    secret: isMadeHere ? newSigningSecret() : undefined,
  };
  editing.value = { type, form, initial, isNew: !row };
}

async function save({ name, ...spec }: Row) {
  const { type, isNew } = editing.value!;
  if (!name) throw new ApiError(422, "name: Field required");
  if (isNew && (await targets()).some((each) => each.name === name))
    throw new ApiError(409, `name: ${t("form.keyTaken")}`);
  await api
    .PUT("/api/notice-targets/{name}", { params: named(name), body: { ...spec, type } as never })
    .catch((error) => {
      throw error instanceof ApiError ? new ApiError(error.status, error.message.replaceAll(`${type}.`, "")) : error;
    });
  await list.value!.reload();
}

async function test(row: Row) {
  await api.POST("/api/notice-targets/{name}/test", { params: named(row.name) });
  done(t("people.noticeSent"));
}
</script>

<template>
  <PageFrame>
    <RecordList
      ref="list"
      scope="noticeTarget"
      noun=""
      :form="{ schema: {} }"
      :empty="t('people.noTargets')"
      :list="async () => ({ data: await targets() })"
      :columns="[
        { key: 'name' },
        { key: 'type', text: (row) => valueLabel(row.spec.type, 'noticeType') },
        {
          key: 'events',
          text: (row) => row.spec.events.map((each: string) => valueLabel(each, 'events')).join(' · '),
          minWidth: 220,
        },
      ]"
      :actions-width="170"
      :remove="(row) => api.DELETE('/api/notice-targets/{name}', { params: named(row.name) })"
    >
      <template #toolbar>
        <el-button v-for="(_, type) in SCHEMAS" :key="type" type="primary" plain @click="edit(type)">
          {{ t("common.newTitle", { noun: valueLabel(type, "noticeType") }) }}
        </el-button>
      </template>
      <template #actions="{ row }">
        <el-button link type="primary" @click="test(row)">{{ t("action.test") }}</el-button>
        <el-button link type="primary" @click="edit(row.spec.type, row)">{{ t("action.edit") }}</el-button>
      </template>
    </RecordList>
    <DataList
      scope="notice"
      :empty="t('people.noNotices')"
      :list="(query) => api.GET('/api/notices', { params: { query } })"
      :filters="[
        {
          key: 'status',
          options: ['queued', 'sent', 'failed', 'dropped'].map((value) => ({
            value,
            label: valueLabel(value, 'notice'),
          })),
        },
      ]"
      :columns="[
        { key: 'created_at' },
        { key: 'target' },
        { key: 'ticket_id', as: 'code' },
        { key: 'event', text: (row) => valueLabel(row.event, 'events') },
        { key: 'status' },
        { key: 'problem', minWidth: 200 },
      ]"
    >
      <template #cell-status="{ row }"><StatusTag :value="row.status" field="notice" /></template>
    </DataList>
    <FormDialog
      v-if="editing"
      :title="valueLabel(editing.type, 'noticeType')"
      :form="editing.form"
      :initial="editing.initial"
      :submit="save"
      @close="editing = undefined"
    />
  </PageFrame>
</template>
