<script setup lang="ts">
import { computed } from "vue";

const { name } = defineProps<{ name: string }>();
const hue = computed(() => [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)!) % 360, 0));
</script>

<template>
  <span aria-hidden="true" :style="{ background: `hsl(${hue} 60% 92%)`, color: `hsl(${hue} 45% 32%)` }">{{
    [...name][0]?.toUpperCase()
  }}</span>
</template>

<style scoped>
span {
  display: grid;
  flex: none;
  place-items: center;
  width: 36px;
  height: 36px;
  border-radius: 50%;
  font-weight: 600;
}
</style>
