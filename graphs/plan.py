"""A workflow arranged for running: its nodes by id, and the rules for what comes next."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from domain.flatten import flatten, return_from
from domain.nodes.base import Node
from domain.nodes.commerce import Coupon, Dealing
from domain.nodes.control import Start
from domain.workflow import Edge, Workflow
from guards.phrases import Phrases, supposed


class Plan:
    def __init__(self, workflow: Workflow) -> None:
        self.workflow = workflow = flatten(workflow)
        self.nodes = {node.id: node for node in workflow.nodes}
        self.start = next((node.id for node in workflow.nodes if isinstance(node, Start)), None)
        self.tasks = {task.name: task for task in workflow.side_tasks}
        dealing = {name for task in workflow.side_tasks if is_a_deal(task.action) for name in task.intents}
        phrases = {intent.name: Phrases(intent.phrases) for intent in workflow.intents if intent.phrases}
        self._finders = {name: each.asks_for if name in dealing else each.find for name, each in phrases.items()}
        self._deals = [each for name, each in phrases.items() if name in dealing]
        self._edges: dict[str, list[Edge]] = defaultdict(list)
        for edge in workflow.edges:
            self._edges[edge.source].append(edge)

    def intent_in(self, text: str) -> str | None:
        return next((name for name, find in self._finders.items() if find(text)), None)

    def supposes_a_deal(self, text: str) -> bool:
        return any(supposed(hit) for phrases in self._deals for hit in phrases.hits(text))

    def next_node(self, node: Node, exit: str | None, values: Mapping[str, Any]) -> str | None:
        """The exit's own edges come first. Only a good end goes on to the ordinary ones."""
        for label in [exit] if exit is None or exit in node.setbacks() else [exit, None]:
            edges = [edge for edge in self._edges.get(node.id, ()) if edge.exit == label]
            chosen = next((edge for edge in edges if edge.when and edge.when.holds(values)), None)
            if chosen := chosen or next((edge for edge in edges if not edge.when), None):
                return chosen.to
        return None

    def only_exits(self, node: Node) -> list[str]:
        """The exits of a waiting node that cannot be left without naming one."""
        exits = [edge.exit for edge in self._edges.get(node.id, ())]
        return [] if None in exits or not node.always_waits() else list(dict.fromkeys(filter(None, exits)))

    def successors(self, node: Node) -> list[str]:
        """Where the flow can go from a node, for drawing the graph."""
        targets = [*(edge.to for edge in self._edges.get(node.id, ())), *node.jumps]
        return list(dict.fromkeys(targets or filter(None, [return_from(node.id)])))


def is_a_deal(action: Node) -> bool:
    """What "if I book…" must not start. "If I am pregnant…" still deserves its warning, and 便宜点的话 does haggle."""
    is_haggling = isinstance(action, Coupon) and action.haggle
    return (isinstance(action, Dealing) or action.MAY_SPEND) and not is_haggling
