"""From a customer's message to the delivered reply. `burst_seconds` is 0, except where a burst is what is timed."""

import asyncio
import base64
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from evals.bench.bridge import FarSide, far_side
from evals.bench.features.data import ANSWER, QUESTION
from evals.bench.features.trial import PATIENCE_SECONDS, Feature, Trial, require

_PNG = b"\x89PNG\r\n\x1a\n"
_PART = 100


@asynccontextmanager
async def _bridge(trial: Trial, burst_seconds: float = 0, **config: Any) -> AsyncIterator[FarSide]:
    """It has answered one customer already, and fails when a reply never comes."""
    async with far_side() as far, asyncio.timeout(PATIENCE_SECONDS):
        channel = {"type": "bridge", "assistant_id": "support", "burst_seconds": burst_seconds}
        made = await trial.post("/api/channels", channel | {"config": far.config | config})
        far.webhook = str(trial.http.base_url.join(made["webhook_path"]))
        await far.write("first", QUESTION)
        await far.read("first")
        yield far


async def bridge(trial: Trial, size: int) -> None:
    async with _bridge(trial) as far, trial.timed("all answered"):
        await asyncio.gather(*(far.write(f"c{n}", QUESTION) for n in range(size)))
        replies = [await far.read(f"c{n}") for n in range(size)]
    require(all(ANSWER in reply for reply in replies), replies)


async def burst(trial: Trial, size: int) -> None:
    async with _bridge(trial, 1.5) as far, trial.timed("with its 1.5 s pause"):
        for _ in range(size):
            await far.write("c", QUESTION)
        require(ANSWER in (reply := await far.read("c")), reply)


async def long_reply(trial: Trial, size: int) -> None:
    text = trial.data.prose(size // 10)[:size].rpartition("。")[0] + "。"
    await trial.post("/api/knowledge/entries", [{"title": "会员章程", "text": text, "approved": True}])
    async with _bridge(trial, max_characters=_PART) as far, trial.timed(f"in parts of {_PART}"):
        await far.write("c", "会员章程")
        received = ""
        while len(received) < len(text):
            received += await far.read("c")
            require(text.startswith(received[: len(text)]), received)


async def image(trial: Trial, size: int) -> None:
    picture = _PNG + trial.data.dice.randbytes(1_000 * size)
    async with _bridge(trial) as far, trial.timed("read and answered"):
        far.picture = picture
        await far.write("c", QUESTION, media=[{"type": "image", "url": far.config["callback_url"]}])
        await far.read("c")
    require("vision" in {line["scene"] for line in (await trial.get("/api/usage"))["lines"]}, "it was not looked at")


async def widget(trial: Trial, size: int) -> None:
    channel = await trial.post("/api/channels", {"type": "web", "assistant_id": "support", "burst_seconds": 0})
    path = f"/chat/{channel['id']}"

    async def visit(picture: bytes = b"") -> None:
        headers = {"x-visitor-token": (await trial.post(f"{path}/visitors", {}))["token"]}
        inline = {"picture": f"data:image/png;base64,{base64.b64encode(picture).decode()}"} if picture else {}
        await trial.post(f"{path}/messages", {"id": "1", "text": QUESTION} | inline, headers=headers)
        async with trial.http.stream("GET", f"{path}/stream", headers=headers) as stream:
            async for line in stream.aiter_lines():
                if '"assistant"' in line:
                    require(picture or ANSWER in line, line)
                    return
        require(False, "the stream ended with no reply")

    await visit()
    async with trial.timed("all answered"):
        await asyncio.gather(*(visit() for _ in range(size)))
    async with trial.timed("a picture"):
        await visit(_PNG + trial.data.dice.randbytes(20_000 * size))


FEATURES = [
    Feature("The bridge", "Channel", 10, "customers", bridge),
    Feature("The web widget", "Channel", 2, "visitors", widget),
    Feature("A burst", "Channel", 3, "messages", burst),
    Feature("A long reply", "Channel", 500, "characters", long_reply),
    Feature("An image", "Channel", 400, "kB", image),
]
