<!-- A widget whose value is the text of a YAML or JSON file. -->
<script setup lang="ts">
defineProps<{ id?: string; schema?: unknown }>();
const text = defineModel<string>();

async function read(event: Event) {
  text.value = await (event.target as HTMLInputElement).files?.[0]?.text();
}
</script>

<template>
  <input :id type="file" accept=".yaml,.yml,.json" @change="read" />
</template>

<style scoped>
input {
  max-width: 100%;
  font: inherit;
}

input::file-selector-button {
  height: 32px;
  margin-right: 8px;
  padding: 0 15px;
  border: var(--el-border);
  border-radius: var(--el-border-radius-base);
  background: #fff;
  font: inherit;
  cursor: pointer;
}
</style>
