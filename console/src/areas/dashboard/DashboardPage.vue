<script setup lang="ts">
import { computed, onUnmounted, ref, watch } from "vue";
import { useRouter } from "vue-router";

import { api, download, got, type Row } from "@/api/client";
import { useChannelNames } from "@/components/channelNames";
import { useLoaded } from "@/components/feedback";
import { count, money, NOTHING, percent } from "@/components/format";
import PageFrame from "@/components/PageFrame.vue";
import { t, valueLabel } from "@/i18n";

import BehindDrawer, { type Behind } from "./BehindDrawer.vue";
import DayChart from "./DayChart.vue";
import RankCard, { type Bar } from "./RankCard.vue";

const COLOURS = { resolved: "#2f8f5b", quiet: "#b6bdc9", unresolved: "#e0a030", handed_off: "#cf3f21" };
const SPANS = [1, 7, 30, 90];
const [COUNTING_MS, USUAL_MS, LATE_SECONDS] = [3_000, 60_000, 15];

const [router, channelName] = [useRouter(), useChannelNames()];
const [asked, currency, behind, today] = [ref<Row>({}), ref<string>(), ref<Behind>(), ref<string>()];

const {
  data: board,
  error,
  reload,
} = useLoaded(async () => {
  const found = await got(api.GET("/api/dashboard", { params: { query: asked.value } }));
  if (!asked.value.end) today.value = found.end;
  return found;
});
watch(asked, reload);

let timer: ReturnType<typeof setTimeout>;
watch(board, (now) => {
  clearTimeout(timer);
  timer = setTimeout(reload, now!.counting ? COUNTING_MS : USUAL_MS);
});
onUnmounted(() => clearTimeout(timer));

const period = computed(() => ({ start: board.value!.start as string, end: board.value!.end as string }));
const dates = computed({
  get: () => board.value && [period.value.start, period.value.end],
  set: (picked) => (asked.value = { start: picked![0], end: picked![1] }),
});
const span = computed({
  get: () => (board.value?.end === today.value ? board.value?.days.length : 0),
  // From the tenant's today, which may not be the browser's.
  set: (days) =>
    (asked.value = { start: new Date(Date.parse(today.value!) - (days - 1) * 86_400_000).toISOString().slice(0, 10) }),
});

const revenue = computed((): Row | undefined => {
  const all: Row[] = board.value!.revenue;
  return all.find((each) => each.currency === currency.value) ?? all[0];
});

const chats =
  (title: string, fact: string | string[], when: Row = period.value) =>
  () =>
    (behind.value = { title, kind: "chats", query: { ...when, fact } });
const orders =
  (title: string, wanted: Row = {}) =>
  () =>
    (behind.value = {
      title,
      kind: "orders",
      query: { ...period.value, currency: revenue.value?.currency, ...wanted },
    });

function duration(seconds: number | null): string {
  if (seconds == null) return NOTHING;
  return seconds < 90
    ? t("dashboard.seconds", { n: seconds.toFixed(1) })
    : t("dashboard.minutes", { n: count(Math.round(seconds / 60)) });
}

const tiles = computed(() => {
  const { conversations, messages, response_seconds: waits, ...it } = board.value!;
  const tile = (name: string, value: string, n: string, open?: (title: string) => () => void) => {
    const title = t(`dashboard.tile.${name}`);
    return { title, value, note: t(`dashboard.note.${name}`, { n }), pick: open?.(title) };
  };
  const sold = revenue.value;
  return [
    tile("revenue", money(sold?.amount ?? 0, sold?.currency), count(sold?.orders ?? 0), orders),
    tile(
      "conversations",
      count(conversations.total),
      count(messages.customer + messages.assistant + messages.staff),
      (title) => chats(title, "messages:customer"),
    ),
    tile("resolution", percent(it.resolution_rate), count(conversations.quiet), (title) =>
      chats(title, "outcome:resolved"),
    ),
    tile("handoff", percent(it.handoff_rate), count(conversations.handed_off), (title) =>
      chats(title, "outcome:handed_off"),
    ),
    tile("response", duration(waits.assistant), duration(waits.staff)),
  ];
});

const outcomes = computed(() =>
  Object.entries(COLOURS).map(([key, color]) => ({ key, color, name: valueLabel(key, "conversation") })),
);

const ranks = computed((): { title: string; bars: Bar[] }[] => {
  const it = board.value!;
  const sold = (name: string, row: Row, wanted: Row): Bar => ({
    name,
    value: Number(row.amount),
    shown: money(row.amount, revenue.value!.currency),
    pick: orders(name, wanted),
  });
  const counted = (name: string, value: number, fact: string | string[]): Bar => ({
    name,
    value,
    pick: chats(name, fact),
  });
  const keyed = (figure: string, field: string) =>
    Object.entries<number>(it[figure]).map(([key, n]) => counted(valueLabel(key, field), n, `${figure}:${key}`));
  const card = (name: string, bars: Bar[] = [], words: Row = {}) => ({
    title: t(`dashboard.card.${name}`, words),
    bars,
  });
  return [
    card(
      "sellers",
      revenue.value?.sellers.map((row: Row) =>
        sold(row.name ?? t("dashboard.nobody"), row, { seller_id: row.id ?? "none" }),
      ),
    ),
    card(
      "sources",
      revenue.value?.sources.map((row: Row) => sold(channelName(row.name), row, { source: row.name })),
    ),
    ...it.funnels.map(({ name, stages }: Row) =>
      card(
        "funnel",
        stages.map((row: Row) => counted(valueLabel(row.name, "funnel"), row.chats, row.facts)),
        { name },
      ),
    ),
    card(
      "channels",
      it.channels.map((row: Row) => counted(channelName(row.name), row.conversations, `channel:${row.name}`)),
    ),
    card(
      "knowledge",
      it.knowledge.map((row: Row) => counted(row.name, row.answers, `entry:${row.name}`)),
    ),
    card("instances", keyed("instances", "status")),
    card("messages", keyed("messages", "writer")),
    card(
      "evolution",
      Object.entries<number>(it.evolution).map(([key, value]) => ({ name: valueLabel(key, "evolution"), value })),
    ),
    card(
      "cost",
      it.models.map(({ name, tokens, cost }: Row) => ({
        name,
        value: tokens,
        shown: t("dashboard.spent", { tokens: count(tokens), cost: count(Number(cost)) }),
      })),
    ),
  ];
});

const workers = computed(() => board.value!.heartbeat_seconds.filter((age: number) => age < LATE_SECONDS).length);

function exportAll() {
  const { start, end } = period.value;
  return download(`/api/dashboard/export?start=${start}&end=${end}`, `dashboard-${start}-${end}.csv`);
}
</script>

<template>
  <PageFrame>
    <div v-if="board" class="row">
      <el-radio-group v-model="span">
        <el-radio-button v-for="days in SPANS" :key="days" :value="days">{{
          days > 1 ? t("dashboard.days", { n: days }) : t("dashboard.today")
        }}</el-radio-button>
      </el-radio-group>
      <el-date-picker
        v-model="dates"
        type="daterange"
        value-format="YYYY-MM-DD"
        :clearable="false"
        style="flex: 0 0 250px"
      />
      <el-radio-group
        v-if="board.revenue.length > 1"
        :model-value="revenue!.currency"
        @change="currency = String($event)"
      >
        <el-radio-button v-for="each in board.revenue" :key="each.currency" :value="each.currency">{{
          each.currency
        }}</el-radio-button>
      </el-radio-group>
      <span class="muted grow zone">{{ board.timezone }}</span>
      <el-button @click="exportAll">{{ t("action.export") }}</el-button>
    </div>
    <el-alert v-if="error" :title="error" type="error" :closable="false" />
    <el-skeleton v-else-if="!board" :rows="6" animated />
    <template v-else>
      <div class="grid tiles">
        <component
          :is="tile.pick ? 'button' : 'div'"
          v-for="tile in tiles"
          :key="tile.title"
          class="card tile"
          @click="tile.pick?.()"
        >
          <span class="muted">{{ tile.title }}</span>
          <strong>{{ tile.value }}</strong>
          <span class="muted">{{ tile.note }}</span>
        </component>
      </div>
      <div class="grid charts">
        <section class="card">
          <h2>{{ t("dashboard.card.days") }}</h2>
          <DayChart
            :days="board.days"
            :series="outcomes"
            @pick="
              (day, key) =>
                chats(`${day} ${valueLabel(key, 'conversation')}`, `outcome:${key}`, { start: day, end: day })()
            "
          />
        </section>
        <section class="card">
          <h2>{{ t("dashboard.card.revenue") }}</h2>
          <DayChart
            v-if="revenue"
            :days="revenue.days"
            :series="[{ key: 'amount', name: revenue.currency, color: '#dd7964' }]"
            @pick="(day) => orders(day, { start: day, end: day })()"
          />
          <el-empty v-else :description="t('dashboard.noRevenue')" :image-size="72" />
        </section>
      </div>
      <div class="grid ranks"><RankCard v-for="(rank, place) in ranks" :key="place" v-bind="rank" /></div>
      <section class="card row">
        <strong class="grow">{{ t("dashboard.card.health") }}</strong>
        <el-tag :type="workers ? 'success' : 'danger'">
          {{
            workers ? t("dashboard.workers", { n: workers, age: board.heartbeat_seconds[0] }) : t("dashboard.noWorkers")
          }}
        </el-tag>
        <el-tag :type="board.dead_letters ? 'danger' : 'success'">{{
          t("dashboard.deadLetters", { n: board.dead_letters })
        }}</el-tag>
        <RouterLink v-if="board.dead_letters && router.hasRoute('deadLetters')" :to="{ name: 'deadLetters' }">{{
          t("action.details")
        }}</RouterLink>
      </section>
    </template>
    <BehindDrawer v-if="behind" :behind @close="behind = undefined" />
  </PageFrame>
</template>

<style scoped>
.grid {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(var(--least), 100%), 1fr));
  gap: 16px;
}

.tiles {
  --least: 170px;
}

.charts {
  --least: 420px;
}

.ranks {
  --least: 300px;
}

.zone {
  min-width: max-content;
}

.tile {
  container-type: inline-size;
  display: flex;
  flex-direction: column;
  padding: 16px;
  color: inherit;
  font: inherit;
  text-align: left;
}

.tile strong {
  /* Small enough for a sum in the millions to stay on one line. */
  font-size: min(24px, 12.5cqi);
  overflow-wrap: anywhere;
}

button.tile:hover {
  border-color: var(--el-color-primary-light-5);
  cursor: pointer;
}
</style>
