<script setup lang="ts">
import { computed, ref } from "vue";

import { api, download, got, type Row } from "@/api/client";
import { useChannelNames } from "@/components/channelNames";
import ChatLink from "@/components/ChatLink.vue";
import DataList from "@/components/DataList.vue";
import { confirmed, done, useAction, useLoaded } from "@/components/feedback";
import ValueView from "@/components/ValueView.vue";
import FormDialog from "@/forms/FormDialog.vue";
import { label, t } from "@/i18n";
import { can } from "@/session";

import OrderList from "../commerce/OrderList.vue";
import ContactIdentities from "./ContactIdentities.vue";
import ContactMemory from "./ContactMemory.vue";
import SentList from "./SentList.vue";

const { id, nameOf } = defineProps<{ id: string; nameOf: (staffId: unknown) => string }>();
const emit = defineEmits<{ changed: []; close: [] }>();

const channelName = useChannelNames();
const params = { path: { contact_id: id } };
const { data: contact, error, reload } = useLoaded(() => got(api.GET("/api/contacts/{contact_id}", { params })));
const [tab, editing] = [ref("profile"), ref(false)];

const details = computed(() => {
  const { phone, email, owner_id, segments, profile } = contact.value!;
  return { id, phone, email, owner: nameOf(owner_id), segments, profile };
});

async function changed(call?: Promise<unknown>) {
  await call;
  emit("changed");
  await reload();
}

function save(body: Row) {
  // The profile merges by key, so one that was taken out is sent as null, and one left alone is not sent.
  const [before, after] = [contact.value!.profile, body.profile ?? {}];
  const keys = Object.keys({ ...before, ...after }).filter(
    (key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]),
  );
  const profile = Object.fromEntries(keys.map((key) => [key, after[key] ?? null]));
  return changed(api.POST("/api/contacts", { body: [{ ...body, id, profile, tags: [] }] }));
}

function retag(tags: string[] = []) {
  const held: string[] = contact.value!.tags;
  const body = { add: tags.filter((tag) => !held.includes(tag)), remove: held.filter((tag) => !tags.includes(tag)) };
  return changed(api.POST("/api/contacts/{contact_id}/tags", { params, body }));
}

async function turnMarketing() {
  const way = contact.value!.opted_out ? "in" : "out";
  if (await confirmed(t(`customers.opt.${way}Ask`), t(`customers.opt.${way}`)))
    await changed(api.POST(`/api/contacts/{contact_id}/opt-${way}`, { params }));
}

const exporting = useAction(() => download(`/api/contacts/${encodeURIComponent(id)}/export`, "contact.json"));

const erasing = useAction(async () => {
  if (!(await confirmed(t("customers.eraseAsk", { name: contact.value!.name ?? id }), t("customers.erase")))) return;
  await api.DELETE("/api/contacts/{contact_id}", { params });
  done(t("customers.erased"));
  emit("changed");
  emit("close");
});
</script>

<template>
  <el-drawer model-value :title="contact?.name ?? id" size="860" @close="emit('close')">
    <el-alert v-if="error" :title="error" type="error" :closable="false" />
    <el-tabs v-else-if="contact" v-model="tab">
      <el-tab-pane name="profile" :label="t('customers.tab.profile')" class="stack">
        <div class="row">
          <el-button v-if="can('manage', 'contacts')" type="primary" @click="editing = true">{{
            t("action.edit")
          }}</el-button>
          <el-button @click="turnMarketing">{{ t(`customers.opt.${contact.opted_out ? "in" : "out"}`) }}</el-button>
          <template v-if="can('manage', 'contacts')">
            <el-button :loading="exporting.busy.value" @click="exporting.run">{{ t("customers.export") }}</el-button>
            <el-button type="danger" plain :loading="erasing.busy.value" @click="erasing.run">{{
              t("customers.erase")
            }}</el-button>
          </template>
          <el-tag v-if="contact.opted_out" type="warning">{{ t("customers.optedOut") }}</el-tag>
        </div>
        <ValueView :value="details" scope="customers" />
        <div data-field="tags">
          <label class="muted" for="contact-tags">{{ label("tags") }}</label>
          <el-input-tag
            id="contact-tags"
            :model-value="[...contact.tags]"
            :placeholder="t('form.pressEnter')"
            @update:model-value="retag"
          />
          <span class="muted">{{ t("customers.tagsStart") }}</span>
        </div>
      </el-tab-pane>
      <el-tab-pane name="memory" :label="t('customers.tab.memory')" lazy><ContactMemory :id /></el-tab-pane>
      <el-tab-pane v-if="can('use', 'inbox')" name="chats" :label="t('customers.tab.chats')" lazy>
        <DataList
          scope="customers"
          :list="(query) => api.GET('/api/inbox/chats', { params: { query: { ...query, contact_id: id } } })"
          :columns="[
            { key: 'last_message', text: (row) => row.last_message?.content, minWidth: 260 },
            { key: 'channel', text: (row) => channelName(row.channel) },
            { key: 'updated_at' },
          ]"
          :empty="t('customers.noChats')"
        >
          <template #actions="{ row }"><ChatLink :thread-id="row.thread_id" /></template>
        </DataList>
      </el-tab-pane>
      <el-tab-pane v-if="can('use', 'orders')" name="orders" :label="t('page.orders.title')" lazy
        ><OrderList :contact-id="id"
      /></el-tab-pane>
      <el-tab-pane name="sent" :label="t('page.sent.title')" lazy><SentList :contact-id="id" /></el-tab-pane>
      <el-tab-pane name="identities" :label="t('customers.tab.identities')" lazy>
        <ContactIdentities :id @merged="changed()" />
      </el-tab-pane>
    </el-tabs>
    <FormDialog
      v-if="editing"
      :title="t('common.editTitle', { noun: t('customers.contact') })"
      :form="{ schema: 'SavedContact', scope: 'customers', only: ['name', 'phone', 'email', 'profile'] }"
      :initial="contact"
      :submit="save"
      @close="editing = false"
    />
  </el-drawer>
</template>
