<script setup lang="ts">
import { ArrowUp, Delete } from "@element-plus/icons-vue";
import { inject } from "vue";

import FieldInput from "@/forms/FieldInput.vue";
import { blankOf, FORM, resolved, type Schema } from "@/forms/schema";
import { t } from "@/i18n";

const { schema } = defineProps<{ name: string; path: string; schema: Schema }>();
const list = defineModel<unknown[]>({ default: () => [] });
const context = inject(FORM)!;

const schemaAt = (place: number) => resolved(schema.prefixItems?.[place] ?? schema.items ?? {}, context.root);
</script>

<template>
  <div class="items">
    <div v-for="(item, place) in list" :key="place" class="item">
      <div class="grow">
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
