<!-- Draws the document, and turns dragging into changes of it. It keeps no state of its own but the view. -->
<script setup lang="ts">
import { Background } from "@vue-flow/background";
import { Controls } from "@vue-flow/controls";
import "@vue-flow/controls/dist/style.css";
import { MarkerType, useVueFlow, VueFlow, type NodeDragEvent } from "@vue-flow/core";
import "@vue-flow/core/dist/style.css";
import { computed, nextTick } from "vue";

import { t, valueLabel } from "@/i18n";

import {
  NODE_SIZE,
  positions,
  withEdge,
  withNode,
  type Document,
  type Edge,
  type Finding,
  type NodeType,
  type Point,
} from "./document";
import EdgeLine from "./EdgeLine.vue";
import NodeCard from "./NodeCard.vue";

/** A node by its id, or an edge by its place. */
export type Chosen = string | number | undefined;

const { document, types, findings, path } = defineProps<{
  document: Document;
  types: NodeType[];
  findings: Finding[];
  path: string[];
}>();
const chosen = defineModel<Chosen>();
const emit = defineEmits<{ change: [Document] }>();

const flow = useVueFlow();
/** The same object until its content changes, because a new one has every node or edge drawn again. */
function steady<T>(read: () => T) {
  return computed<T>((before) => {
    const now = read();
    return JSON.stringify(now) === JSON.stringify(before) ? before! : now;
  });
}

/** All that places depend on, so that typing does not lay the document out again. */
const outline = steady(() => ({
  nodes: document.nodes?.map(({ id }) => ({ id })),
  edges: document.edges?.map(({ from, to, exit }) => ({ from, to, exit })),
  layout: document.layout,
}));
const places = computed(() => positions(outline.value));
const nodes = steady(() => (document.nodes ?? []).map(({ id }) => placed(id)));
const cards = computed(() => new Map(document.nodes?.map((node) => [node.id, node])));
const NO_FINDINGS: Finding[] = [];
const findingsOf = computed(() => {
  const byNode = new Map<string | null, Finding[]>();
  for (const each of findings) byNode.set(each.node, [...(byNode.get(each.node) ?? []), each]);
  return byNode;
});
const edges = steady(() =>
  (document.edges ?? []).flatMap((edge, place) => {
    if (!(edge.from in places.value && edge.to in places.value)) return [];
    const isLit = path.some((node, step) => node === edge.from && path[step + 1] === edge.to);
    const colour = chosen.value === place ? "#2f6fde" : isLit ? "#2f8f5b" : "#a9b0bd";
    const goesBack = places.value[edge.to][1] <= places.value[edge.from][1];
    return {
      ...{ id: String(place), source: edge.from, target: edge.to, label: labelOf(edge), animated: isLit },
      type: "line",
      data: {
        lane: document.edges!.slice(0, place).filter(({ from, to }) => from === edge.from && to === edge.to).length,
      },
      style: { stroke: colour, strokeWidth: 1.6, opacity: goesBack && colour === "#a9b0bd" ? 0.55 : 1 },
      markerEnd: { type: MarkerType.ArrowClosed, color: colour },
    };
  }),
);

function placed(id: string) {
  const [x, y] = places.value[id];
  return { id, type: "card", position: { x, y } };
}

function labelOf({ exit, when }: Edge): string {
  return [exit && valueLabel(exit, "exit"), when && t("canvas.conditional")].filter(Boolean).join(" · ");
}

function litAs(id: string) {
  return path.at(-1) === id ? "here" : path.includes(id) ? "passed" : undefined;
}

/** At a point of the screen. With none, under the chosen node and joined to it, or else in the middle. */
function add(type: string, screen?: { x: number; y: number }) {
  const after = !screen && typeof chosen.value === "string" && type !== "start" ? chosen.value : undefined;
  const view = flow.vueFlowRef.value!.getBoundingClientRect();
  const { x, y } = flow.screenToFlowCoordinate(screen ?? { x: view.x + view.width / 2, y: view.y + view.height / 2 });
  const at: Point = after ? [places.value[after][0], places.value[after][1] + 140] : [x - NODE_SIZE.width / 2, y - 20];
  const covers = ([left, top]: Point) =>
    Math.abs(left - at[0]) < NODE_SIZE.width && Math.abs(top - at[1]) < NODE_SIZE.height;
  while (!screen && Object.values(places.value).some(covers)) at[0] += NODE_SIZE.width / 2 + 20;
  const [next, id] = withNode(document, type, at);
  emit("change", after ? withEdge(next, after, id) : next);
  chosen.value = id;
  if (after) void nextTick(() => show(id));
}

function dropped(event: DragEvent) {
  const type = event.dataTransfer?.getData("lobster/node");
  if (type) add(type, { x: event.clientX, y: event.clientY });
}

function moved({ nodes }: NodeDragEvent) {
  const layout = Object.fromEntries(
    nodes.map(({ id, position: { x, y } }) => [id, [Math.round(x), Math.round(y)] as Point]),
  );
  emit("change", { ...document, layout: { ...places.value, ...layout } });
}

function connected({ source, target }: { source: string; target: string }) {
  emit("change", withEdge(document, source, target));
  chosen.value = document.edges?.length ?? 0;
}

/** Bring a node into view, unless it is there. */
function show(id: string) {
  if (!(id in places.value)) return;
  const [[x, y], view, { zoom }] = [
    places.value[id],
    flow.vueFlowRef.value!.getBoundingClientRect(),
    flow.viewport.value,
  ];
  const corner = flow.flowToScreenCoordinate({ x, y });
  const fitsAcross = corner.x > view.left && corner.x + NODE_SIZE.width * zoom < view.right;
  if (fitsAcross && corner.y > view.top && corner.y + NODE_SIZE.height * zoom < view.bottom) return;
  void flow.setCenter(x + NODE_SIZE.width / 2, y + NODE_SIZE.height / 2, { zoom, duration: 250 });
}

/** All of it while that is readable, and otherwise its top. */
async function fit() {
  await flow.fitView({ minZoom: 0.7, maxZoom: 1, padding: 0.1 });
  const [top, view] = [Math.min(...Object.values(places.value).map(([, y]) => y)), flow.viewport.value];
  if (view.y + top * view.zoom < 0) await flow.setViewport({ ...view, y: 24 - top * view.zoom });
}

const once = flow.onNodesInitialized(() => (once.off(), fit()));
defineExpose({ add, show, fit });
</script>

<template>
  <VueFlow
    :nodes
    :edges
    :min-zoom="0.15"
    :delete-key-code="null"
    :elements-selectable="false"
    :connection-radius="60"
    :node-drag-threshold="3"
    @dragover.prevent
    @drop="dropped"
    @connect="connected"
    @node-drag-stop="moved"
    @node-click="chosen = $event.node.id"
    @edge-click="chosen = Number($event.edge.id)"
    @pane-click="chosen = undefined"
  >
    <template #node-card="{ id }">
      <NodeCard
        v-if="cards.has(id)"
        :node="cards.get(id)!"
        :group="types.find((each) => each.type === cards.get(id)!.type)?.group"
        :findings="findingsOf.get(id) ?? NO_FINDINGS"
        :chosen="chosen === id"
        :lit="litAs(id)"
      />
    </template>
    <template #edge-line="edge"><EdgeLine :edge="{ ...edge }" /></template>
    <Background pattern-color="#c9ced8" :gap="18" :size="1.4" />
    <Controls :show-interactive="false" />
    <p v-if="!nodes.length" class="blank muted">{{ t("canvas.blank") }}</p>
  </VueFlow>
</template>

<style scoped>
.blank {
  position: absolute;
  inset: 40% 15% auto;
  text-align: center;
}

:deep(.vue-flow__edge) {
  cursor: pointer;
  pointer-events: visibleStroke;
}

:deep(.vue-flow__edge-text) {
  fill: var(--el-text-color-regular);
  font-size: 11px;
}

:deep(.vue-flow__edge-textbg) {
  fill: var(--ground);
}
</style>
