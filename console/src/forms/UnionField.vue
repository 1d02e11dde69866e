<!-- A value that can be of several kinds: first the kind, then its control. -->
<script setup lang="ts">
import { computed, ref } from "vue";

import FieldInput from "@/forms/FieldInput.vue";
import { blankOf, choiceOf, type Schema } from "@/forms/schema";
import { t, valueLabel } from "@/i18n";

const { schema } = defineProps<{ id?: string; name: string; path: string; schema: Schema }>();
const value = defineModel<unknown>();

const picked = ref(0);
const chosen = computed({
  get: () => (choiceOf(schema, value.value) < 0 ? picked.value : choiceOf(schema, value.value)),
  set: (place) => ([picked.value, value.value] = [place, blankOf(schema.choices[place])]),
});

const kinds = computed(() =>
  (schema.choices as Schema[]).map((choice, place) => {
    const [tag, fixed] = Object.entries<Schema>(choice.properties ?? {}).find(([, each]) => each.const) ?? [];
    return { value: place, label: tag ? valueLabel(fixed!.const, tag) : t(`kind.${choice.type ?? "string"}`) };
  }),
);
</script>

<template>
  <div class="union">
    <el-select v-if="kinds.length > 3" v-model="chosen" :options="kinds" :aria-label="t('field.kind')" filterable />
    <el-segmented v-else v-model="chosen" :options="kinds" size="small" />
    <FieldInput
      :id
      :key="chosen"
      :name="`${name}|`"
      :path
      :schema="schema.choices[chosen]"
      :model-value="value"
      @update:model-value="
        value = schema.choices[chosen].properties ? { ...blankOf(schema.choices[chosen])!, ...$event } : $event
      "
    />
  </div>
</template>

<style scoped>
.union > :first-child {
  margin-bottom: 6px;
}
</style>
