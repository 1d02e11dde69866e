"""Vectors from an OpenAI-compatible `/embeddings` endpoint."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, cast

import numpy as np
import orjson
from numpy.typing import NDArray

from domain.models import ModelSpec, Scene, Usage
from domain.text import storable
from llm.exchange import ModelFailure
from llm.profiles import endpoint_of
from llm.responses import failure_of, usage_of

if TYPE_CHECKING:
    import aiohttp

BATCH = 10  # the most that Qwen and some Doubao models take
# Usage is reported under it, but it has no chain: vectors of two models cannot be compared.
SCENE = cast(Scene, "embed")


class Embedder:
    def __init__(self, spec: ModelSpec) -> None:
        self.spec = spec
        self._url = endpoint_of(spec).removesuffix("/embeddings") + "/embeddings"
        self._headers = {"Content-Type": "application/json", "User-Agent": "lobster", "X-Lobster-Scene": SCENE}
        if key := spec.api_key.get_secret_value().strip():
            self._headers["Authorization"] = f"Bearer {key}"
        self._session: aiohttp.ClientSession | None = None

    async def embed(self, texts: Sequence[str], meter: Callable[[Usage], None]) -> NDArray[np.float32]:
        """A row for each of at most BATCH texts, or ModelFailure."""
        import aiohttp

        self._session = self._session or aiohttp.ClientSession()
        request = {"model": self.spec.model, "input": list(map(storable, texts)), "encoding_format": "float"}
        content = orjson.dumps(request)
        try:
            async with (
                asyncio.timeout(self.spec.deadline),
                self._session.post(self._url, data=content, headers=self._headers, allow_redirects=False) as response,
            ):
                raw = await response.read()
        except TimeoutError:
            raise ModelFailure("slow", f"no answer in {self.spec.deadline:g} s", outage=True) from None
        except (aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError):
            raise ModelFailure("down", "the connection failed", outage=True) from None
        try:
            body = orjson.loads(raw)
        except orjson.JSONDecodeError:
            body = None
        if response.status != 200:
            raise failure_of(response.status, body)
        meter(usage_of(body, content, SCENE, self.spec))
        return _vectors(body, len(texts))

    async def close(self) -> None:
        if self._session:
            await self._session.close()


def _vectors(body: Any, count: int) -> NDArray[np.float32]:
    try:
        items = sorted(body["data"], key=lambda item: item.get("index", 0))
        vectors = np.array([item["embedding"] for item in items], np.float32)
    except (KeyError, TypeError, ValueError, AttributeError):
        vectors = np.zeros(0, np.float32)
    if vectors.ndim != 2 or len(vectors) != count or not np.isfinite(vectors).all() or vectors.shape[1] < 2:
        raise ModelFailure("nonsense", "the answer is not a vector for each text", outage=True)
    return vectors
