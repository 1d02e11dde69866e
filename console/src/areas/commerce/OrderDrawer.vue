<script setup lang="ts">
import { computed, shallowRef } from "vue";

import { api, got, type Row } from "@/api/client";
import ChatLink from "@/components/ChatLink.vue";
import CopyText from "@/components/CopyText.vue";
import { confirmed, done, useLoaded } from "@/components/feedback";
import { moment, money } from "@/components/format";
import StatusTag from "@/components/StatusTag.vue";
import ValueView from "@/components/ValueView.vue";
import FormDialog from "@/forms/FormDialog.vue";
import { label, t, valueLabel } from "@/i18n";

import { formFor, isOpen, stepsFor, type Step, type StepForm } from "./steps";

const { listed } = defineProps<{ listed: Row }>();
const emit = defineEmits<{ changed: []; close: [] }>();

const params = { path: { order_id: listed.order_no } };
const {
  data: order,
  error,
  reload,
} = useLoaded(async () =>
  listed.imported ? listed : { ...listed, ...(await got(api.GET("/api/orders/{order_id}/payments", { params }))) },
);
const asking = shallowRef<StepForm & { step: Step }>();

const sum = (amount: string) => money(amount, listed.currency);
const facts = computed(() => {
  const it = order.value!;
  const sums = ["total", "discount", "deposit", "received", "refunded"].filter((key) => Number(it[key]));
  return Object.fromEntries([
    ["contact_id", it.contact_name ?? it.contact_id],
    ...sums.map((key) => [key, sum(it[key])]),
    ...["placed_at", ...(it.status === "unpaid" ? ["expires_at"] : []), "phone", "carrier", "tracking_no", "shipment"]
      .filter((key) => it[key])
      .map((key) => [key, it[key]]),
  ]);
});
const itemName = (item: Row) =>
  [item.name, item.date, item.fare && valueLabel(item.fare, "prices")].filter(Boolean).join(" · ");

async function send(step: Step, body?: Row) {
  await api.POST(`/api/orders/{order_id}/${step}`, { params, body: body as never });
  emit("changed");
  await reload();
}

async function begin(step: Step) {
  const form = formFor(step, order.value!);
  if (form) return (asking.value = { ...form, step });
  if (!(await confirmed(t(`commerce.ask.${step}`), t(`commerce.step.${step}`)))) return;
  await send(step);
  done();
}
</script>

<template>
  <el-drawer model-value :title="listed.order_no" size="560" append-to-body @close="emit('close')">
    <el-alert v-if="error" :title="error" type="error" :closable="false" />
    <div v-else-if="order" class="stack">
      <div class="row">
        <StatusTag :value="order.status" />
        <ChatLink :thread-id="order.thread_id" />
        <span class="grow" />
        <el-button v-for="step in stepsFor(order)" :key="step" @click="begin(step)">{{
          t(`commerce.step.${step}`)
        }}</el-button>
      </div>
      <el-alert v-if="order.imported" :title="t('commerce.imported')" type="info" :closable="false" />
      <ValueView :value="facts" scope="commerce" />
      <section>
        <h3>{{ label("items", ["commerce"]) }}</h3>
        <div v-for="(item, place) in order.items" :key="place" class="row line">
          <span class="grow text">{{ itemName(item) }}</span>
          <span>{{ item.gift ? t("commerce.free") : item.price }} × {{ item.quantity }}</span>
        </div>
      </section>
      <section v-if="order.link && isOpen(order)">
        <h3>{{ t("commerce.link") }}</h3>
        <CopyText :text="order.link" />
      </section>
      <template v-for="kind in ['trades', 'refunds']" :key="kind">
        <section v-if="order[kind]?.length">
          <h3>{{ t(`commerce.${kind}`) }}</h3>
          <div v-for="each in order[kind]" :key="each.id" class="row line">
            <div class="grow text">
              {{ each.provider ? valueLabel(each.provider, "provider") : each.reason }}
              <div class="muted">
                {{ moment(each.paid_at ?? each.created_at) }} {{ each.reference ?? each.problem }}
              </div>
            </div>
            {{ sum(each.amount) }}
            <StatusTag :value="each.status" :field="kind" />
          </div>
        </section>
      </template>
    </div>
    <FormDialog
      v-if="asking"
      :title="t(`commerce.step.${asking.step}`)"
      :action="t(`commerce.step.${asking.step}`)"
      :form="{ scope: 'commerce', ...asking.form }"
      :initial="asking.initial"
      :submit="(body) => send(asking!.step, body)"
      @close="asking = undefined"
    />
  </el-drawer>
</template>

<style scoped>
h3 {
  margin: 0 0 4px;
  font-size: 14px;
}

.line {
  padding: 8px 0;
  border-top: 1px solid var(--line);
}
</style>
