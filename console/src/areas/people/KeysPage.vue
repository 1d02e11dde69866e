<script setup lang="ts">
import { ref } from "vue";

import { api, got } from "@/api/client";
import CopyText from "@/components/CopyText.vue";
import PageFrame from "@/components/PageFrame.vue";
import RecordList from "@/components/RecordList.vue";
import { t } from "@/i18n";

const made = ref<string>();

async function create(body: never) {
  made.value = (await got(api.POST("/api/keys", { body }))).api_key;
}
</script>

<template>
  <PageFrame>
    <section v-if="made" class="card">
      <h2>{{ t("people.keyShownOnce") }}</h2>
      <CopyText :text="made" />
    </section>
    <RecordList
      :noun="t('people.key')"
      :list="(query) => api.GET('/api/keys', { params: { query } })"
      :columns="[
        { key: 'id', as: 'code', minWidth: 300 },
        { key: 'role', as: 'value' },
        { key: 'contact_id' },
        { key: 'created_at' },
      ]"
      :form="{ schema: 'NewKey' }"
      :create
      :remove="(row) => api.DELETE('/api/keys/{key_id}', { params: { path: { key_id: row.id } } })"
    />
  </PageFrame>
</template>
