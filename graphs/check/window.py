"""Touches that WeChat would refuse: it allows 5 within 48 hours of the customer's last message."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from domain.nodes.base import MultiRound, Node
from domain.nodes.control import SopExecute, Wait
from domain.workflow import Edge, Workflow
from graphs.check.findings import Finding, warning
from graphs.check.paths import wait_exits

TOUCHES = 5
WINDOW = timedelta(hours=48)

_DAY = timedelta(days=1)
_MOST_PASSES = 24  # Round a loop, silence grows without end.
_SILENT_HERE = ("sms_message", "email_message", "set_variable")
_SPEAK_WITHOUT_TEXT = ("message", "care", "recommend", "repurchase")
_MEND = "wait for a reply before it, or send it by `sms_message` or `email_message`"


class _Silence(NamedTuple):
    """The worst case, on reaching a node, since the customer last wrote."""

    time: timedelta = timedelta(0)
    touches: int = 0
    woken: bool = False
    """A timer or an event began this turn, and nothing has been said in it."""


def refused_touches(workflow: Workflow) -> Iterator[Finding]:
    nodes = {node.id: node for node in workflow.nodes}
    defaults = {(edge.source, edge.exit) for edge in workflow.edges if edge.when is None}
    steps: dict[str, list[tuple[str | None, str]]] = defaultdict(list)
    for edge in workflow.edges:
        steps[edge.source] += [(way, edge.to) for way in _exits(nodes[edge.source], edge, defaults)]
    worst, ahead, passes = dict.fromkeys(nodes, _Silence()), deque(nodes), Counter[str]()
    while ahead:
        node = nodes[ahead.popleft()]
        said = [worst[node.id], *(silence for _, silence in _touches(node, worst[node.id]))][-1]
        for way, target in steps[node.id]:
            worse = _Silence._make(map(max, worst[target], _leaving(node, way, said)))
            if worse != worst[target] and passes[target] < _MOST_PASSES:
                worst[target] = worse
                passes[target] += 1
                ahead.append(target)
    for node in workflow.nodes:
        for field, silence in _touches(node, worst[node.id]):
            if problem := _refusal(silence):
                yield warning(node.id, field, f"WeChat would refuse this: {problem}", _MEND)
                break


def _refusal(silence: _Silence) -> str | None:
    if silence.time > WINDOW:
        return "it can come more than 48 hours after the customer last wrote"
    return f"it can follow {TOUCHES} unanswered touches" if silence.touches > TOUCHES else None


def _touches(node: Node, before: _Silence) -> Iterator[tuple[str, _Silence]]:
    """Each touch that the node makes, by its field."""
    if isinstance(node, SopExecute):
        for index, touch in enumerate(node.touches):
            yield f"touches.{index}", _Silence(before.time + touch.day * _DAY, before.touches + index + 1)
    elif before.woken and node.type not in _SILENT_HERE:
        has_text = bool(getattr(node, "text", None))
        if has_text or isinstance(node, MultiRound) or node.type in _SPEAK_WITHOUT_TEXT:
            yield "text" if has_text else "type", _Silence(before.time, before.touches + 1)


def _exits(node: Node, edge: Edge, defaults: set[tuple[str, str | None]]) -> list[str | None]:
    """The exits that can follow an edge. An ordinary edge serves each good end that has no default of its own."""
    if edge.exit or not isinstance(node, Wait | SopExecute):
        return [edge.exit]
    possible = wait_exits(node) if isinstance(node, Wait) else ["finished", *["replied"] * node.stop_on_reply]
    return [way for way in possible if (node.id, way) not in defaults]


def _leaving(node: Node, way: str | None, silence: _Silence) -> _Silence:
    if way == "timeout":
        waited = getattr(node, "timeout", None) or timedelta(0)
    elif way == "replied" or isinstance(node, MultiRound):
        return _Silence()
    elif isinstance(node, Wait) and way == "elapsed":
        waited = WINDOW + _DAY if node.date else (node.duration or timedelta(0)) + _DAY * (node.at is not None)
    elif way == "event":
        waited = timedelta(0)
    else:
        return silence
    return _Silence(min(silence.time + waited, WINDOW + _DAY), silence.touches, woken=True)
