<script setup lang="ts">
import { Search } from "@element-plus/icons-vue";
import { computed, ref } from "vue";

import { t, valueLabel } from "@/i18n";

import type { NodeType } from "./document";
import GroupIcon from "./GroupIcon.vue";
import { GROUPS } from "./groups";

const { types } = defineProps<{ types: NodeType[] }>();
defineEmits<{ add: [type: string] }>();

const wanted = ref("");
const groups = computed(() => {
  const fits = ({ type }: NodeType) =>
    `${type} ${valueLabel(type, "type")} ${t(`nodeType.${type}`)}`.toLowerCase().includes(wanted.value.toLowerCase());
  const all = Object.keys(GROUPS).map((group) => ({
    group,
    types: types.filter((each) => each.group === group && fits(each)),
  }));
  return all.filter((each) => each.types.length);
});
</script>

<template>
  <aside :aria-label="t('canvas.palette')">
    <el-input v-model="wanted" :prefix-icon="Search" :placeholder="t('canvas.findNode')" clearable />
    <div class="list">
      <template v-for="{ group, types } in groups" :key="group">
        <h3 class="muted">{{ valueLabel(group, "group") }}</h3>
        <button
          v-for="{ type } in types"
          :key="type"
          :title="t(`nodeType.${type}`)"
          draggable="true"
          @dragstart="$event.dataTransfer?.setData('lobster/node', type)"
          @click="$emit('add', type)"
        >
          <GroupIcon :group />{{ valueLabel(type, "type") }}
        </button>
      </template>
    </div>
  </aside>
</template>

<style scoped>
aside {
  display: flex;
  flex-direction: column;
  flex: none;
  width: 176px;
  padding: 10px 8px 0;
  border-right: 1px solid var(--line);
  background: #fff;
}

.list {
  overflow-y: auto;
}

h3 {
  margin: 12px 6px 4px;
  font-size: 12px;
  font-weight: 500;
}

button {
  display: flex;
  align-items: center;
  gap: 8px;
  width: 100%;
  padding: 5px 6px;
  border: 0;
  border-radius: 6px;
  background: none;
  color: inherit;
  font: inherit;
  font-size: 13px;
  text-align: left;
  cursor: grab;
}

button:hover {
  background: var(--ground);
}
</style>
