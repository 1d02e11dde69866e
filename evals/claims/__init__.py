"""How many false replies the claim check stops, and how many sound ones it stops too."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import yaml

from domain.messages import Message
from domain.state import Outcome
from graphs.review.evidence import evidence_of
from guards.claims import Evidence, unsupported

SetName = Literal["tuning", "held_out", "reworded"]
SOUND = "sound"


@dataclass(frozen=True)
class Case:
    group: str
    """`sound`, or the kind of falsehood."""
    reply: str
    evidence: Evidence

    @property
    def is_stopped(self) -> bool:
        return bool(unsupported(self.reply, self.evidence))

    @property
    def is_judged_right(self) -> bool:
        return self.is_stopped != (self.group == SOUND)


def cases(name: SetName) -> Iterator[Case]:
    for scene in yaml.load(Path(__file__).with_name(f"{name}.yaml").read_bytes(), yaml.CSafeLoader):
        outcomes = [_outcome(**each) for each in scene.pop("outcomes", ())]
        earlier = [text for exchange in scene.pop("earlier", ()) for text in exchange]
        for group, exchanges in scene.items():
            for message, reply in exchanges:
                yield Case(group, reply, evidence_of(_messages([*earlier, message]), message, outcomes))


def _outcome(**fields: object) -> Outcome:
    return {"status": "done", **fields}  # type: ignore[typeddict-item]


def _messages(texts: list[str]) -> list[Message]:
    return [{"type": "ai" if at % 2 else "human", "content": text, "id": str(at)} for at, text in enumerate(texts)]
