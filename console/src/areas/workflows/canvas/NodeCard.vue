<script setup lang="ts">
import { WarningFilled } from "@element-plus/icons-vue";
import { Handle, Position } from "@vue-flow/core";
import { computed } from "vue";

import type { Row } from "@/api/client";
import { language } from "@/i18n";

import { NODE_SIZE, type Finding } from "./document";
import { nameOf } from "./fields";
import GroupIcon from "./GroupIcon.vue";

const { node, findings } = defineProps<{
  node: Row;
  group?: string;
  findings: Finding[];
  chosen: boolean;
  lit?: "passed" | "here";
}>();

const summary = computed(() => {
  const said =
    node.text ?? node.prompt ?? node.question ?? node.reason ?? node.goals ?? node.add ?? node.event ?? node.duration;
  if (Array.isArray(said)) return said.join(", ");
  return (typeof said === "object" && said ? (said[language.value] ?? said.zh ?? said.en) : said) ?? node.id;
});
const level = computed(() => (findings.some((each) => each.level === "error") ? "error" : findings[0]?.level));
</script>

<template>
  <div
    class="node"
    :class="[level, lit, { chosen }]"
    :style="{ width: `${NODE_SIZE.width}px`, height: `${NODE_SIZE.height}px` }"
  >
    <Handle v-if="node.type !== 'start'" type="target" :position="Position.Top" />
    <header>
      <GroupIcon :group />
      <strong class="grow">{{ nameOf(node) }}</strong>
      <el-icon v-if="level" class="finding" :title="findings.map((each) => each.problem).join('\n')"
        ><WarningFilled
      /></el-icon>
    </header>
    <p class="muted">{{ summary }}</p>
    <Handle v-if="node.type !== 'end'" type="source" :position="Position.Bottom" />
  </div>
</template>

<style scoped>
.node {
  padding: 8px 10px;
  border: 1.5px solid var(--el-border-color-light);
  border-radius: 10px;
  background: #fff;
  box-shadow: 0 1px 3px #1f243012;
}

header {
  display: flex;
  align-items: center;
  gap: 8px;
}

strong {
  overflow: hidden;
  font-size: 13px;
  text-overflow: ellipsis;
  white-space: nowrap;
}

p {
  display: -webkit-box;
  margin: 4px 0 0;
  overflow: hidden;
  font-size: 11.5px;
  line-height: 1.35;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}

.finding {
  color: var(--el-color-warning);
}

.error {
  border-color: var(--el-color-danger);
}

.error .finding {
  color: var(--el-color-danger);
}

.passed,
.here {
  border-color: var(--el-color-success);
  background: #f3fbf6;
}

.here {
  box-shadow: 0 0 0 4px #2f8f5b33;
}

.chosen {
  border-color: #2f6fde;
  box-shadow: 0 0 0 3px #2f6fde2b;
}

.vue-flow__handle {
  width: 11px;
  height: 11px;
  border: 2px solid #9aa3b2;
  border-radius: 50%;
  background: #fff;
}

.vue-flow__handle:hover {
  border-color: #2f6fde;
}
</style>
