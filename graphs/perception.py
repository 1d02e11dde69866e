"""Turning a customer's picture or voice note into text."""

import asyncio
import logging
from typing import Literal

from domain import limits
from graphs.turn import Turn
from llm.gateway import ModelFailure, Request
from llm.media import transcription_request, vision_request

log = logging.getLogger(__name__)

NO_IMAGE = "NO_IMAGE"
# Well inside a message, so that the wording around a description fits too.
PERCEIVED_CHARS = limits.MESSAGE_CHARS // 2

Kind = Literal["image", "voice"]


async def perceive(turn: Turn, kind: Kind, mime: str, data: bytes) -> str | None:
    """A description or a transcript, to be trusted no more than typed words. None when the customer has to type."""
    request = await asyncio.to_thread(_request, turn, kind, mime.partition(";")[0].strip().lower(), data)
    if request is None or not request.chain:
        return None
    try:
        text = (await turn.services.gateway.ask(request, turn.usage.append)).text
    except ModelFailure as error:
        log.warning("A model could not read the %s in thread %s: %s", kind, turn.thread_id, error)
        return None
    return None if NO_IMAGE in text else text[:PERCEIVED_CHARS] or None


def _request(turn: Turn, kind: Kind, mime: str, data: bytes) -> Request | None:
    if kind == "voice":
        return transcription_request(turn.chain("transcribe"), mime, data)
    prompt, question = (
        turn.tenant.prompts.render(key, turn.language, brand=turn.brand) for key in ("vision", "vision.question")
    )
    return vision_request(turn.chain("vision"), prompt, question, mime, data)
