<!-- Price a basket for the contact, and put the quote or a payment link in the reply. Nothing is sent from here. -->
<script setup lang="ts">
import { Delete } from "@element-plus/icons-vue";
import { computed, reactive, watch } from "vue";

import { api, everything, got, type Row } from "@/api/client";
import { addToDraft } from "@/areas/inbox/drafts";
import { useChanges } from "@/areas/inbox/live";
import { done, useAction, useLoaded } from "@/components/feedback";
import { t, valueLabel } from "@/i18n";

const { chat } = defineProps<{ chat: Row }>();
const emit = defineEmits<{ close: [] }>();
const changed = useChanges(undefined, chat.thread_id);

const products = useLoaded(() => everything((query) => api.GET("/api/products", { params: { query } })));
const offers = computed(() =>
  (products.data.value ?? [])
    .flatMap(({ sku, name, variants }) =>
      (variants as Row[]).map((variant) => ({
        label: [name, variant.name ?? variant.date ?? (variants.length > 1 && variant.code)]
          .filter(Boolean)
          .join(" · "),
        item: { sku, variant: variant.code },
        fares: Object.keys(variant.prices),
      })),
    )
    .map((offer, value) => ({ ...offer, value })),
);

const lines = reactive<{ offer?: number; fare?: string; quantity: number }[]>([{ quantity: 1 }]);
const faresOf = (offer?: number) => {
  const fares = offers.value[offer ?? -1]?.fares ?? [];
  return fares.length > 1 ? fares : [];
};
const basket = computed(() => ({
  contact_id: chat.contact_id,
  items: lines.flatMap(({ offer, fare, quantity }) =>
    offer === undefined ? [] : [{ ...offers.value[offer].item, fare, quantity }],
  ) as never,
}));

const {
  data: quote,
  error,
  loading,
  reload,
} = useLoaded(async () =>
  lines.some((line) => line.offer !== undefined) ? got(api.POST("/api/quotes", { body: basket.value })) : undefined,
);
watch(basket, reload);

const isPriced = computed(() => quote.value && !error.value && !loading.value);
const wording = computed((): string =>
  [
    ...quote.value!.lines.map(
      (line: Row) =>
        `${[line.name, line.date, line.fare && valueLabel(line.fare, "fare")].filter(Boolean).join(" ")} × ${line.quantity} = ${line.amount}`,
    ),
    ...quote.value!.gifts.map((gift: string) => `+ ${gift}`),
    ...["discount", "total", "deposit"]
      .filter((sum) => quote.value!.shown[sum])
      .map((sum) => `${t(`inbox.sum.${sum}`)} ${quote.value!.shown[sum]}`),
  ].join("\n"),
);

function insert(text: string) {
  addToDraft(chat.thread_id, text);
  emit("close");
}

const { busy, run: order } = useAction(async () => {
  const [body, text] = [{ ...basket.value, total: quote.value!.total, thread_id: chat.thread_id }, wording.value];
  const made = await got(api.POST("/api/payment-links", { body: body as never })).catch((failure) => {
    void reload();
    throw failure;
  });
  done(t(made.link ? "inbox.ordered" : "inbox.orderedWithoutLink", { order: made.order_no }));
  changed();
  insert(`${text}\n${made.link ?? made.order_no}`);
});
</script>

<template>
  <el-dialog
    model-value
    :title="t('inbox.quote')"
    width="620"
    :close-on-click-modal="false"
    append-to-body
    @close="emit('close')"
  >
    <el-empty v-if="products.data.value && !offers.length" :description="t('inbox.noProducts')" :image-size="64" />
    <div v-else class="stack">
      <div v-for="(line, place) in lines" :key="place" class="row">
        <el-select-v2
          v-model="line.offer"
          class="product"
          :options="offers"
          :placeholder="t('inbox.product')"
          :aria-label="t('inbox.product')"
          filterable
          @change="line.fare = faresOf($event).length ? 'adult' : undefined"
        />
        <el-select
          v-if="faresOf(line.offer).length"
          v-model="line.fare"
          class="small"
          :options="faresOf(line.offer).map((value) => ({ value, label: valueLabel(value, 'fare') }))"
          :aria-label="t('inbox.fare')"
        />
        <el-input-number
          v-model="line.quantity"
          class="small"
          :min="1"
          :precision="0"
          :value-on-clear="1"
          :aria-label="t('inbox.quantity')"
        />
        <el-button link :icon="Delete" :aria-label="t('action.remove')" @click="lines.splice(place, 1)" />
      </div>
      <div>
        <el-button @click="lines.push({ quantity: 1 })">{{ t("action.add") }}</el-button>
      </div>
      <el-alert
        v-if="error ?? products.error.value"
        :title="error ?? products.error.value"
        type="error"
        :closable="false"
      />
      <div v-else-if="quote" class="card text">{{ wording }}</div>
    </div>
    <template #footer>
      <div class="row">
        <span class="grow" />
        <el-button :disabled="!isPriced" @click="insert(wording)">{{ t("inbox.insertQuote") }}</el-button>
        <el-button type="primary" :disabled="!isPriced" :loading="busy" @click="order">{{
          t("inbox.makeLink")
        }}</el-button>
      </div>
    </template>
  </el-dialog>
</template>

<style scoped>
.product {
  flex: 1 1 220px;
}

.row > .small {
  width: 116px;
}
</style>
