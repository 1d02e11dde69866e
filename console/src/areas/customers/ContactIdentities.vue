<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import { api } from "@/api/client";
import ContactPicker from "@/components/ContactPicker.vue";
import DataList from "@/components/DataList.vue";
import { confirmed, done } from "@/components/feedback";
import { t, valueLabel } from "@/i18n";
import { can } from "@/session";

const { id } = defineProps<{ id: string }>();
const emit = defineEmits<{ merged: [] }>();

const [params, table, other] = [{ path: { contact_id: id } }, useTemplateRef("table"), ref<string>()];

async function merge() {
  if (!(await confirmed(t("customers.mergeAsk", { name: other.value }), t("customers.merge")))) return;
  await api.POST("/api/contacts/{contact_id}/merge", { params, body: { contact_id: other.value! } });
  other.value = undefined;
  done();
  emit("merged");
  await table.value!.reload();
}
</script>

<template>
  <div class="stack">
    <DataList
      ref="table"
      scope="customers"
      :list="() => api.GET('/api/identities/{contact_id}', { params })"
      :columns="[
        { key: 'kind', text: (row) => row.channel ?? valueLabel(row.kind, 'identity') },
        { key: 'value', as: 'code', minWidth: 260 },
      ]"
      :empty="t('customers.noIdentities')"
    />
    <div v-if="can('manage', 'contacts')" class="row">
      <ContactPicker
        v-model="other"
        class="grow"
        :except="id"
        :placeholder="t('customers.samePerson')"
        :aria-label="t('customers.samePerson')"
      />
      <el-button :disabled="!other" @click="merge">{{ t("customers.merge") }}</el-button>
    </div>
  </div>
</template>
