<!-- A length of time as the server writes it, such as `30m` or `1d 12h`, shown as a number of one unit. -->
<script setup lang="ts">
import { computed, ref } from "vue";

import type { Schema } from "@/forms/schema";
import { t, valueLabel } from "@/i18n";

const SECONDS: Record<string, number> = { d: 86_400, h: 3_600, m: 60, s: 1 };

const { schema } = defineProps<{ id?: string; schema: Schema }>();
const stored = defineModel<string | null>();

const parts = (text?: string | null) => [...String(text ?? "").matchAll(/(\d+)([dhms])/g)];
const picked = ref(parts(schema.default).at(-1)?.[2] ?? "m");
const unit = computed(() => parts(stored.value).at(-1)?.[2] ?? picked.value);

function amountOf(text?: string | null): number | undefined {
  const seconds = parts(text).reduce((sum, [, count, each]) => sum + Number(count) * SECONDS[each], 0);
  return parts(text).length ? seconds / SECONDS[unit.value] : undefined;
}

function change(amount: number | null | undefined, to: string) {
  [picked.value, stored.value] = [to, amount == null ? undefined : `${amount}${to}`];
}
</script>

<template>
  <div class="duration">
    <el-input-number
      :id
      :model-value="amountOf(stored)"
      :placeholder="String(amountOf(schema.default) ?? '')"
      :min="0"
      :precision="0"
      :controls="false"
      align="left"
      @update:model-value="change($event, unit)"
    />
    <el-select
      :model-value="unit"
      :options="Object.keys(SECONDS).map((value) => ({ value, label: valueLabel(value, 'unit') }))"
      :aria-label="t('form.unit')"
      @change="change(amountOf(stored), $event)"
    />
  </div>
</template>

<style scoped>
.duration {
  display: grid;
  grid-template-columns: 1fr 110px;
  gap: 6px;
}

.el-input-number {
  width: 100%;
}
</style>
