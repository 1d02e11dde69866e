"""Requests that carry a picture or a recording."""

from base64 import b64encode
from typing import Any

from domain.models import ModelSpec, Usage
from domain.text import storable
from domain.tokens import tokens_in
from llm.exchange import Answer, Recording, Request
from llm.responses import failure_of, usage_of

IMAGE_BYTES = 10_000_000
AUDIO_BYTES = 25_000_000
IMAGE_TYPES = ("image/png", "image/jpeg", "image/webp", "image/gif")
# Providers tell the format by the file's name. OpenAI itself refuses the last two.
AUDIO_SUFFIXES = {
    **dict.fromkeys(("audio/mpeg", "audio/mp3"), "mp3"),
    **dict.fromkeys(("audio/mp4", "audio/m4a", "audio/x-m4a"), "m4a"),
    **dict.fromkeys(("audio/wav", "audio/wave", "audio/x-wav"), "wav"),
    **dict.fromkeys(("audio/ogg", "audio/opus"), "ogg"),
    **dict.fromkeys(("audio/flac", "audio/x-flac"), "flac"),
    "audio/webm": "webm",
    "audio/aac": "aac",
    "audio/amr": "amr",
}


def vision_request(chain: tuple[ModelSpec, ...], prompt: str, question: str, mime: str, data: bytes) -> Request | None:
    """None for a picture that no provider would take."""
    if mime not in IMAGE_TYPES or not 0 < len(data) <= IMAGE_BYTES:
        return None
    image = {"type": "image_url", "image_url": {"url": f"data:{mime};base64,{b64encode(data).decode()}"}}
    shown = {"role": "user", "content": [image, {"type": "text", "text": question}]}
    return Request("vision", chain, [{"role": "system", "content": prompt}, shown])


def transcription_request(chain: tuple[ModelSpec, ...], mime: str, data: bytes) -> Request | None:
    """None for a recording that no provider would take."""
    if mime not in AUDIO_SUFFIXES or not 0 < len(data) <= AUDIO_BYTES:
        return None
    return Request("transcribe", chain, (), recording=Recording(f"voice.{AUDIO_SUFFIXES[mime]}", data, mime))


def transcript_of(body: Any) -> Answer:
    """Silence gives an empty text, which asking again would not change."""
    match body:
        case {"text": str(text)}:
            return Answer(storable(text).strip(), (), {})
    raise failure_of(200, body)


def transcription_usage(body: Any, spec: ModelSpec) -> Usage:
    """A model that bills by the second reports no tokens, so its transcript stands in for them."""
    fields = body if isinstance(body, dict) else {}
    reported = fields["usage"] if isinstance(fields.get("usage"), dict) else {}
    text = str(fields.get("text", ""))
    counts = {
        "prompt_tokens": reported.get("input_tokens", tokens_in(text)),
        "completion_tokens": reported.get("output_tokens", tokens_in(text)),
    }
    return usage_of({"usage": counts}, b"", "transcribe", spec)
