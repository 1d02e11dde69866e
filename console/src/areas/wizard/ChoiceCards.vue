<script setup lang="ts">
import { useId } from "vue";

defineProps<{ choices: { value: string; label: string; about: string }[] }>();
const chosen = defineModel<string>();
const name = useId();
</script>

<template>
  <div class="choices" role="radiogroup">
    <label v-for="{ value, label, about } in choices" :key="value">
      <input v-model="chosen" type="radio" :name :value />
      <strong>{{ label }}</strong>
      <span class="muted">{{ about }}</span>
    </label>
  </div>
</template>

<style scoped>
.choices {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(240px, 1fr));
  gap: 10px;
}

label {
  display: grid;
  grid-template-columns: auto 1fr;
  align-content: start;
  align-items: center;
  gap: 4px 8px;
  padding: 14px;
  border: 1px solid var(--el-border-color);
  border-radius: 8px;
  background: #fff;
  cursor: pointer;
}

label:has(:checked) {
  border-color: var(--el-color-primary);
  background: var(--el-color-primary-light-9);
}

input {
  margin: 0;
  accent-color: var(--el-color-primary);
}

span {
  grid-column: 2;
}
</style>
