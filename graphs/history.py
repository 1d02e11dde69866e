"""The conversation as a model is given it."""

from typing import Any

from domain.messages import after, last_rounds
from domain.state import State

HISTORY_CHARS = 12_000


def latest(state: State) -> dict[str, Any]:
    return {"role": "user", "content": state["round"]["text"]}


def before(state: State) -> list[dict[str, Any]]:
    """The last rounds, without the latest text. State holds no tool traffic, so no cut can orphan a result."""
    memory = state["memory"]
    rounds = last_rounds(after(state["messages"], memory.get("withheld_to")))
    earlier = rounds[: max(0, len(rounds) - len(after(rounds, memory.get("read_to"))))]
    answers = [message for message in rounds[len(earlier) :] if message["type"] == "ai"]
    return [
        {"role": "user" if message["type"] == "human" else "assistant", "content": message["content"]}
        for message in (*earlier, *answers)
        if message["id"] not in state["round"].get("lost", ())
    ]


def for_model(system_prompt: str, state: State) -> list[dict[str, Any]]:
    """The prompt, then the last rounds that fit."""
    kept, room = [latest(state)], HISTORY_CHARS
    for message in reversed(before(state)):
        if (room := room - len(message["content"])) < 0:
            break
        kept.append(message)
    return [{"role": "system", "content": system_prompt}, *reversed(kept)]
