<!-- Filters, a table and paging over any list of the API. The page's query string can preset a filter. -->
<script setup lang="ts">
import { computed, ref } from "vue";
import { useRoute } from "vue-router";

import { got, type Page, type Row } from "@/api/client";
import { useLoaded } from "@/components/feedback";
import ListCell from "@/components/ListCell.vue";
import type { Column, Filter, ListProps, Option } from "@/components/lists";
import { label, t, valueLabel } from "@/i18n";

const PAGE_SIZE = 20;

const { list, filters = [], scope, actionsWidth = 140 } = defineProps<ListProps>();

const preset = useRoute().query;
const initial = (given: Row): Row => Object.fromEntries(filters.map((f) => [f.key, given[f.key] ?? f.initial]));
const typed = ref(initial(preset));
const applied = ref({ ...typed.value });
const cursors = ref<string[]>([]);
const selected = ref<Row[]>([]);

const query = computed(() =>
  Object.fromEntries(Object.entries(applied.value).filter(([, v]) => v != null && v !== "")),
);
const isFiltered = computed(() => filters.some((filter) => query.value[filter.key] !== filter.initial));

const { data, error, loading, reload } = useLoaded(async (): Promise<Page> => {
  const page = await got<Page | Row[]>(list({ ...query.value, limit: PAGE_SIZE, cursor: cursors.value.at(-1) }));
  return Array.isArray(page) ? { items: page, next: null } : page;
});

function turnTo(pages: string[]) {
  cursors.value = pages;
  return reload();
}

function search() {
  applied.value = { ...typed.value };
  return turnTo([]);
}

function reset() {
  typed.value = initial({});
  return search();
}

const heading = (each: Column | Filter) => each.label ?? label(each.key, scope ? [scope] : []);
const optionsOf = ({ key, options = [] }: Filter): Option[] =>
  options.map((option) => (typeof option === "string" ? { value: option, label: valueLabel(option, key) } : option));
const widthOf = (column: Column) => column.width ?? (column.key.endsWith("_at") ? 190 : undefined);

defineExpose({ reload, search, query });
</script>

<template>
  <section class="card stack">
    <form v-if="filters.length || $slots.toolbar" class="row" @submit.prevent="search">
      <div v-for="filter in filters" :key="filter.key" class="filter">
        <el-select
          v-if="filter.options"
          v-model="typed[filter.key]"
          :options="optionsOf(filter)"
          :placeholder="heading(filter)"
          :aria-label="heading(filter)"
          clearable
          filterable
          @change="search"
        />
        <el-input
          v-else
          v-model="typed[filter.key]"
          :placeholder="heading(filter)"
          :aria-label="heading(filter)"
          clearable
        />
      </div>
      <template v-if="filters.length">
        <el-button native-type="submit" type="primary" plain>{{ t("action.search") }}</el-button>
        <el-button @click="reset">{{ t("action.reset") }}</el-button>
      </template>
      <span v-if="filters.length" class="grow" />
      <slot name="toolbar" :selected />
    </form>
    <el-alert v-if="error" :title="error" type="error" :closable="false">
      <el-button link type="primary" @click="reload">{{ t("action.retry") }}</el-button>
    </el-alert>
    <el-table v-else :data="data?.items" :aria-busy="loading" @selection-change="selected = $event">
      <el-table-column v-if="selectable" type="selection" :selectable width="44" />
      <el-table-column
        v-for="column in columns"
        :key="column.key"
        :label="heading(column)"
        :width="widthOf(column)"
        :min-width="column.minWidth ?? 110"
        :align="column.as === 'money' || column.as === 'count' ? 'right' : 'left'"
      >
        <template #default="{ row, $index }">
          <slot v-if="$index >= 0" :name="`cell-${column.key}`" :row="row as Row"><ListCell :row :column /></slot>
        </template>
      </el-table-column>
      <el-table-column v-if="$slots.actions" :label="t('common.actions')" :width="actionsWidth" fixed="right">
        <template #default="{ row, $index }">
          <div v-if="$index >= 0" class="row"><slot name="actions" :row="row as Row" /></div>
        </template>
      </el-table-column>
      <template #empty>
        <el-skeleton v-if="!data" :rows="2" animated class="waiting" />
        <el-empty
          v-else
          :description="isFiltered ? t('common.noMatch') : (empty ?? t('common.empty'))"
          :image-size="72"
        >
          <slot v-if="!isFiltered" name="empty" />
        </el-empty>
      </template>
    </el-table>
    <nav v-if="cursors.length || data?.next" class="row">
      <span class="grow" />
      <el-button :disabled="!cursors.length || loading" @click="turnTo(cursors.slice(0, -1))">
        {{ t("action.previous") }}
      </el-button>
      <el-button :disabled="!data?.next || loading" @click="turnTo([...cursors, data!.next!])">
        {{ t("action.next") }}
      </el-button>
    </nav>
  </section>
</template>

<style scoped>
.filter {
  flex: 1000 1 130px;
  max-width: 190px;
}

.waiting {
  padding: 16px 0;
}

:deep(.el-table__empty-text) {
  width: 80%;
  line-height: 1.5;
}

:deep(.el-table .cell) {
  word-break: normal;
  overflow-wrap: anywhere;
}
</style>
