/** Pure changes to a workflow document. Each returns a new one, which is what makes undo a list of documents. */

import dagre from "@dagrejs/dagre";

import type { Row } from "@/api/client";

export type Point = [x: number, y: number];
export type Edge = { from: string; to: string; exit?: string | null; when?: Row | string | null };
export type Document = Row & { nodes?: Row[]; edges?: Edge[]; layout?: Record<string, Point> };
export type Finding = { level: "error" | "warning"; node: string | null; field: string; problem: string; mend: string };
export type NodeType = {
  type: string;
  group: string;
  exits: string[];
  setbacks: string[];
  is_action: boolean;
  schema: Row;
};

export const NODE_SIZE = { width: 210, height: 76 };
const OUTERMOST_EDGES = 4;

export function withNode(document: Document, type: string, at: Point): [Document, string] {
  const { nodes = [] } = document;
  const taken = new Set([...nodes.map((node) => node.id), ...(document.workers ?? []).map((w: Row) => w.name)]);
  let id = type;
  for (let number = 2; taken.has(id); number++) id = `${type}_${number}`;
  const layout = { ...positions(document), [id]: at.map(Math.round) as Point };
  return [{ ...document, nodes: [...nodes, { id, type }], layout }, id];
}

export function withoutNode(document: Document, id: string): Document {
  const kept = (node: Row) =>
    node.jumps?.includes(id) ? { ...node, jumps: node.jumps.filter((to: string) => to !== id) } : node;
  return {
    ...document,
    nodes: document.nodes?.filter((node) => node.id !== id).map(kept),
    edges: document.edges?.filter((edge) => edge.from !== id && edge.to !== id),
    layout: Object.fromEntries(Object.entries(positions(document)).filter(([each]) => each !== id)),
  };
}

export function withEdge(document: Document, from: string, to: string): Document {
  return { ...document, edges: [...(document.edges ?? []), { from, to }] };
}

/** The ways out of a node, including those that its own fields name. */
export function exitsOf(node: Row, type?: NodeType): string[] {
  const own = node.type === "intent_route" ? (node.intents ?? []) : Object.keys(node.arms ?? {});
  return [...own, ...(type?.exits ?? []), ...(type?.setbacks ?? [])];
}

/** Laying out an edge costs as much as the rows that it crosses, so of many into one node only the outermost count. */
function shaping(edges: Edge[]): Edge[] {
  return edges.filter((edge) => {
    const alike = edges.filter(({ to }) => to === edge.to);
    return Math.min(alike.indexOf(edge), alike.length - 1 - alike.indexOf(edge)) < OUTERMOST_EDGES;
  });
}

export function arranged({ nodes = [], edges = [] }: Document): Record<string, Point> {
  const graph = new dagre.graphlib.Graph().setGraph({ rankdir: "TB", nodesep: 60, ranksep: 72, edgesep: 8 });
  for (const node of nodes) graph.setNode(node.id, { ...NODE_SIZE });
  for (const { from, to, exit } of shaping(edges)) {
    // The ordinary path is kept straight, and the exits hang off it.
    if (graph.hasNode(from) && graph.hasNode(to)) graph.setEdge(from, to, { weight: exit ? 1 : 4 });
  }
  dagre.layout(graph);
  return Object.fromEntries(nodes.map(({ id }) => [id, [graph.node(id).x, graph.node(id).y].map(Math.round) as Point]));
}

/** Where each node is. A document that has a node with no place, as one that was generated has, is laid out afresh. */
export function positions(document: Document): Record<string, Point> {
  const { nodes = [], layout = {} } = document;
  return nodes.every((node) => Object.hasOwn(layout, node.id)) ? layout : arranged(document);
}

/** Without what forms leave behind when a field is emptied. A variable's default and a compared value may be null. */
export function tidied(document: Document): Document {
  return JSON.parse(
    JSON.stringify(document, (key, value) =>
      value === null && key !== "value" && !/^\d+$/.test(key) ? undefined : value,
    ),
  );
}
