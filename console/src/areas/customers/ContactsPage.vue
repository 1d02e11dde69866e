<script setup lang="ts">
import { ref, useTemplateRef } from "vue";
import { useRouter } from "vue-router";

import { api, got, type Page, type Row } from "@/api/client";
import ImportButton from "@/components/ImportButton.vue";
import PageFrame from "@/components/PageFrame.vue";
import { useColleagues, useSegments } from "@/components/pickers";
import RecordList from "@/components/RecordList.vue";
import { requireUnused } from "@/components/unused";
import FormDialog from "@/forms/FormDialog.vue";
import { t } from "@/i18n";
import { can } from "@/session";

import CampaignBars from "./CampaignBars.vue";
import ContactDrawer from "./ContactDrawer.vue";
import TagAudience from "./TagAudience.vue";

defineProps<{ contactId?: string }>();

const [router, staff, segments, table] = [useRouter(), useColleagues(), useSegments(), useTemplateRef("table")];
const assigning = ref<Row[]>();
const audience = ref<Row>({});
const manages = can("manage", "contacts");

const open = (contactId = "") => router.push({ name: "contacts", params: { contactId } });

/** A segment's page can be empty and still have a next. */
async function list(query: Row): Promise<{ data: Page }> {
  const page = await got<Page>(api.GET("/api/contacts", { params: { query } }));
  return page.items.length || !page.next ? { data: page } : list({ ...query, cursor: page.next });
}

function listShown(query: Row) {
  audience.value = Object.fromEntries(["q", "tag", "segment", "owner"].map((key) => [key, query[key] || undefined]));
  return list(query);
}

async function create(body: Row) {
  await requireUnused((query) => list({ ...query, q: body.id }), "id", body);
  await api.POST("/api/contacts", { body: [body as never] });
}

async function assign({ owner_id = null }: Row) {
  await api.PUT("/api/contacts/owner", { body: { contact_ids: assigning.value!.map((row) => row.id), owner_id } });
  await table.value!.reload();
}
</script>

<template>
  <PageFrame>
    <template #actions><ImportButton kind="contacts" @imported="table!.reload()" /></template>
    <CampaignBars v-if="manages" />
    <RecordList
      ref="table"
      :noun="t('customers.contact')"
      scope="customers"
      :list="listShown"
      :filters="[
        { key: 'q' },
        { key: 'tag' },
        { key: 'segment', options: segments.options.value },
        { key: 'owner', options: staff.options.value },
      ]"
      :columns="[
        { key: 'name', minWidth: 190 },
        { key: 'phone' },
        { key: 'tags', minWidth: 180 },
        { key: 'segments' },
        { key: 'owner', text: (row) => staff.nameOf(row.owner_id), minWidth: 160 },
      ]"
      :empty="t('customers.noContacts')"
      :form="{ schema: 'SavedContact', only: ['id', 'name', 'phone', 'email', 'tags', 'profile'] }"
      v-bind="manages ? { create, selectable: () => true } : {}"
    >
      <template #toolbar="{ selected }">
        <el-button v-if="selected.length" @click="assigning = selected">{{ t("customers.assign") }}</el-button>
        <TagAudience v-else-if="manages" :audience @ended="table!.reload()" />
      </template>
      <template #cell-name="{ row }">
        <RouterLink :to="{ name: 'contacts', params: { contactId: row.id } }">{{ row.name ?? row.id }}</RouterLink>
        <div v-if="row.opted_out" class="muted">{{ t("customers.optedOut") }}</div>
      </template>
    </RecordList>
    <FormDialog
      v-if="assigning"
      :title="t('customers.assign')"
      :form="{
        schema: 'Ownership',
        scope: 'customers',
        only: ['owner_id'],
        fields: { owner_id: { options: staff.options.value } },
      }"
      :submit="assign"
      @close="assigning = undefined"
    />
    <ContactDrawer
      v-if="contactId"
      :id="contactId"
      :key="contactId"
      :name-of="staff.nameOf"
      @changed="table!.reload()"
      @close="open()"
    />
  </PageFrame>
</template>
