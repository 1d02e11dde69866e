<!-- A value with no schema. Its kind is chosen, never guessed, so `0010` can stay text. -->
<script setup lang="ts">
import UnionField from "@/forms/UnionField.vue";

defineProps<{ id?: string }>();
const value = defineModel<unknown>();

const ANY = { choices: ["string", "number", "boolean", "array", "object"].map((type) => ({ type })) };
</script>

<template>
  <UnionField :id v-model="value" class="loose" name="" path="?" :schema="ANY" />
</template>

<style scoped>
.loose {
  display: grid;
  grid-template-columns: 104px minmax(0, 1fr);
  align-items: start;
  gap: 6px;
}
</style>
