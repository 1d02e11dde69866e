<script setup lang="ts">
import { api, everything, type Row } from "@/api/client";
import { useChanges } from "@/areas/inbox/live";
import { usePicker } from "@/components/pickers";
import FormDialog from "@/forms/FormDialog.vue";
import { t } from "@/i18n";

const { ticket } = defineProps<{ ticket: Row }>();
const changed = useChanges();

const { options } = usePicker(async () => {
  const found = await everything((query) => api.GET("/api/colleagues", { params: { query } }));
  return found
    .toSorted((a, b) => b.available - a.available)
    .map(({ id, name, available }) => ({ value: id, label: available ? name : `${name} · ${t("inbox.away")}` }));
});

const submit = (body: never) =>
  api.POST("/api/tickets/{ticket_id}/transfer", { params: { path: { ticket_id: ticket.id } }, body }).finally(changed);
</script>

<template>
  <FormDialog
    :title="t('inbox.transfer')"
    :action="t('inbox.transfer')"
    :success="t('inbox.transferred')"
    :form="{ schema: 'Transfer', fields: { to: { options } } }"
    :submit
  />
</template>
