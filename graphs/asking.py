"""The model calls that nodes make for themselves."""

import logging
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import orjson

from domain.models import Scene
from domain.planted import planted_at, texts_in, with_texts
from domain.review import PASSES
from guards.claims import Evidence, unsupported
from guards.cleaning import clean, is_nonsense
from guards.persona import breaks_persona
from guards.scoring import Setting, by_rule
from llm.gateway import Answer, ModelFailure, Request
from llm.parsing import json_object

if TYPE_CHECKING:
    from graphs.turn import Turn

log = logging.getLogger(__name__)

T = TypeVar("T")


async def process(turn: "Turn", instructions: str, material: str, parse: Callable[[dict[str, Any]], T]) -> T | None:
    return await _ask(turn, "process", instructions, material, lambda answer: parse(json_object(answer.text)))


async def compose(turn: "Turn", instructions: str, facts: Mapping[str, Any]) -> str | None:
    style = turn.workflow.persona.style
    prompt = turn.tenant.prompts.render(
        "compose", turn.language, brand=turn.brand, style=style, instructions=instructions
    )
    material = orjson.dumps(facts).decode()
    # Facts hold what customers and outside systems wrote. One that gives orders backs nothing.
    planted = [text for text in texts_in(dict(facts)) if planted_at(text, outside=False) is not None]
    trusted = with_texts(dict(facts), lambda text: "" if text in planted else text)
    evidence = Evidence(sources=[orjson.dumps(trusted).decode(), instructions, turn.brand], planted=planted)

    def reviewed(answer: Answer) -> str:
        text = clean(answer.text, prompt)
        setting = Setting(language=turn.language, sources=evidence.sources)
        is_poor = by_rule(text, setting, {"creative": True, "replaced": False})["total"] < PASSES
        if is_nonsense(text) or is_poor or unsupported(text, evidence) or breaks_persona(text, evidence.sources):
            raise ValueError("the text failed review")
        return text

    return await _ask(turn, turn.speaks_in, prompt, material, reviewed)


async def _ask(turn: "Turn", scene: Scene, system: str, user: str, parse: Callable[[Answer], T]) -> T | None:
    if not (chain := turn.chain(scene)):
        return None
    messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
    try:
        return await turn.services.gateway.ask_for(
            Request(scene, chain, messages, json=scene == "process"), turn.usage.append, parse
        )
    except ModelFailure as error:
        log.warning("A node of thread %s got no answer from a model: %s", turn.thread_id, error)
        return None
