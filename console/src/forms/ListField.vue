<script setup lang="ts">
import { ArrowRight, ArrowUp, Delete } from "@element-plus/icons-vue";
import { inject, reactive } from "vue";

import FieldInput from "@/forms/FieldInput.vue";
import { blankOf, FORM, isRecord, resolved, type Schema } from "@/forms/schema";
import { t } from "@/i18n";

const { schema, path } = defineProps<{ name: string; path: string; schema: Schema }>();
const list = defineModel<unknown[]>({ default: () => [] });
const context = inject(FORM)!;

const schemaAt = (place: number) => resolved(schema.prefixItems?.[place] ?? schema.items ?? {}, context.root);

// A long list of long records is shown by their names, until one is opened or has an error.
const opened = reactive(new Set<number>());
const titleOf = (item: unknown) =>
  isRecord(item) && Object.keys(item).length > 2 ? (item.name ?? item.date ?? item.code) : undefined;
const isFolded = (place: number) =>
  list.value.length > 1 &&
  titleOf(list.value[place]) &&
  !opened.has(place) &&
  !Object.keys(context.errors).some((each) => `${each}.`.startsWith(`${path}.${place}.`));
</script>

<template>
  <div class="items">
    <div v-for="(item, place) in list" :key="place" class="item">
      <el-button v-if="isFolded(place)" class="grow folded" :icon="ArrowRight" @click="opened.add(place)">{{
        titleOf(item)
      }}</el-button>
      <div v-else class="grow" @focusin="opened.add(place)">
        <FieldInput
          :name="`${name}[]`"
          :path="`${path}.${place}`"
          :schema="schemaAt(place)"
          :model-value="item"
          @update:model-value="list = list.with(place, $event)"
        />
      </div>
      <el-button
        link
        :icon="ArrowUp"
        :aria-label="t('form.moveUp')"
        :disabled="!place"
        @click="list = list.with(place - 1, item).with(place, list[place - 1])"
      />
      <el-button link :icon="Delete" :aria-label="t('action.remove')" @click="list = list.toSpliced(place, 1)" />
    </div>
    <el-button :disabled="list.length >= schema.maxItems" @click="list = [...list, blankOf(schemaAt(list.length))]">
      {{ t("action.add") }}
    </el-button>
  </div>
</template>

<style scoped src="./rows.css"></style>
