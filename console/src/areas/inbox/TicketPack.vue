<!-- Why a person is needed, and whose the ticket is. -->
<script setup lang="ts">
import { computed, ref } from "vue";

import { api, type Row } from "@/api/client";
import { useChanges } from "@/areas/inbox/live";
import TicketTags from "@/areas/inbox/TicketTags.vue";
import TransferForm from "@/areas/inbox/TransferForm.vue";
import { useAction } from "@/components/feedback";
import { moment } from "@/components/format";
import { t } from "@/i18n";
import { me } from "@/session";

const { ticket } = defineProps<{ ticket: Row }>();
const [changed, isTransferring] = [useChanges(), ref(false)];

const startsOpen = innerWidth > 767 || !ticket.answered_at;
const isFree = computed(() => !ticket.taken_at || !ticket.assignee_id);
const mayPass = computed(
  () => isFree.value || !me.value?.staff || me.value.role !== "agent" || ticket.assignee_id === me.value.staff.id,
);

const { busy, run } = useAction((action: "claim" | "close") =>
  api.POST(`/api/tickets/{ticket_id}/${action}`, { params: { path: { ticket_id: ticket.id } } }).finally(changed),
);
</script>

<template>
  <section :class="{ urgent: ticket.urgent }">
    <div class="row">
      <span class="row grow"
        ><span class="muted">{{ ticket.id }}</span
        ><TicketTags :ticket
      /></span>
      <el-button v-if="isFree && me?.staff" size="small" type="primary" :disabled="busy" @click="run('claim')">{{
        t("inbox.claim")
      }}</el-button>
      <template v-if="mayPass">
        <el-button size="small" @click="isTransferring = true">{{ t("inbox.transfer") }}</el-button>
        <el-button v-if="ticket.kind === 'request'" size="small" :disabled="busy" @click="run('close')">{{
          t("inbox.closeTicket")
        }}</el-button>
      </template>
    </div>
    <details :open="startsOpen">
      <summary class="text">{{ ticket.reason }}</summary>
      <div class="text">{{ ticket.summary }}</div>
      <div v-if="ticket.due_at && !ticket.answered_at" class="muted">
        {{ t("inbox.answerBy", { time: moment(ticket.due_at) }) }}
      </div>
    </details>
    <TransferForm v-if="isTransferring" :ticket @close="isTransferring = false" />
  </section>
</template>

<style scoped>
section {
  padding: 10px 16px;
  border-bottom: 1px solid var(--line);
  background: #fffaf0;
  font-size: 13px;
}

.urgent {
  background: #fdf1f2;
}

span.row {
  gap: 4px;
  min-width: fit-content;
}

summary {
  padding: 4px 0 2px;
  font-weight: 600;
  cursor: pointer;
}
</style>
