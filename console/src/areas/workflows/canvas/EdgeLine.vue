<!-- An edge that goes back swings round the side, and each of several between two nodes has a lane of its own. -->
<script setup lang="ts">
import { BaseEdge, type EdgeProps } from "@vue-flow/core";
import { computed } from "vue";

import { NODE_SIZE } from "./document";

const { edge } = defineProps<{ edge: EdgeProps<{ lane: number }> }>();

const line = computed(() => {
  const { sourceX: x1, sourceY: y1, targetX: x2, targetY: y2, data } = edge;
  if (y2 > y1) {
    const [aside, y] = [data.lane * 100, (y1 + y2) / 2];
    const path = `M${x1},${y1} C${x1 + aside},${y} ${x2 + aside},${y} ${x2},${y2}`;
    return { x: (x1 + x2) / 2 + aside * 0.75, y, path };
  }
  const side = x1 < x2 ? -1 : 1;
  const x = x1 + side * (NODE_SIZE.width / 2 + 22 + data.lane * 22);
  const [below, above] = [y1 + 20, y2 - 24];
  const turn = (from: number, to: number) => from + Math.sign(to - from) * 10;
  const down = `M${x1},${y1} Q${x1},${below} ${turn(x1, x)},${below} H${turn(x, x1)} Q${x},${below} ${x},${below - 10}`;
  const up = `V${above + 10} Q${x},${above} ${turn(x, x2)},${above} H${turn(x2, x)} Q${x2},${above} ${x2},${y2}`;
  return { x, y: y1 - NODE_SIZE.height - 12 - data.lane * 22, path: `${down} ${up}` };
});
</script>

<template>
  <BaseEdge
    :path="line.path"
    :label="edge.label"
    :label-x="line.x"
    :label-y="line.y"
    :marker-end="edge.markerEnd"
    :style="edge.style"
  />
</template>
