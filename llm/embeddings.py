"""Vectors from an OpenAI-compatible `/embeddings` endpoint."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, cast

import numpy as np
import orjson
from numpy.typing import NDArray

from domain.models import ModelSpec, Scene, Usage
from domain.text import storable
from llm.endpoint import Endpoint
from llm.exchange import ModelFailure
from llm.responses import usage_of

BATCH = 10  # the most that Qwen and some Doubao models take
# Usage is reported under it, but it has no chain: vectors of two models cannot be compared.
SCENE = cast(Scene, "embed")


class Embedder:
    def __init__(self, spec: ModelSpec) -> None:
        self.spec = spec
        self._endpoint = Endpoint(spec)

    async def embed(self, texts: Sequence[str], meter: Callable[[Usage], None]) -> NDArray[np.float32]:
        """A row for each of at most BATCH texts, or ModelFailure."""
        request = {"model": self.spec.model, "input": list(map(storable, texts)), "encoding_format": "float"}
        content = orjson.dumps(request)
        try:
            async with asyncio.timeout(self.spec.deadline):
                raw = await self._endpoint.post(SCENE, "embeddings", content)
        except TimeoutError:
            raise ModelFailure("slow", f"no answer in {self.spec.deadline:g} s", outage=True) from None
        try:
            body = orjson.loads(raw)
        except orjson.JSONDecodeError:
            body = None
        meter(usage_of(body, content, SCENE, self.spec))
        return _vectors(body, len(texts))

    async def close(self) -> None:
        await self._endpoint.close()


def _vectors(body: Any, count: int) -> NDArray[np.float32]:
    try:
        items = sorted(body["data"], key=lambda item: item.get("index", 0))
        vectors = np.array([item["embedding"] for item in items], np.float32)
    except (KeyError, TypeError, ValueError, AttributeError):
        vectors = np.zeros(0, np.float32)
    if vectors.ndim != 2 or len(vectors) != count or not np.isfinite(vectors).all() or vectors.shape[1] < 2:
        raise ModelFailure("nonsense", "the answer is not a vector for each text", outage=True)
    return vectors
