"""Posting to an OpenAI-compatible endpoint."""

from urllib.request import getproxies, proxy_bypass

import aiohttp
from yarl import URL

from domain.errors import Invalid
from domain.models import ModelSpec, Scene
from llm.exchange import ModelFailure, Recording
from llm.profiles import endpoint_of
from llm.responses import RETRY_PAUSE, decoded, failure_of

_CONNECTION_ERRORS = (aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError)


class Endpoint:
    """One model's address, key and connections. Time-outs are the caller's."""

    def __init__(self, spec: ModelSpec) -> None:
        self.model, key = spec.model, spec.api_key.get_secret_value().strip()
        if not (key.isascii() and key.isprintable()):
            raise Invalid(f"The api_key of the model {spec.model!r} has characters that a header cannot carry.")
        try:
            self._url = URL(endpoint_of(spec).removesuffix("/embeddings"))
        except ValueError:
            raise Invalid(f"The base_url of the model {spec.model!r} is not a valid URL.") from None
        has_own_login = key and not self._url.user
        self._headers = {"User-Agent": "lobster"} | ({"Authorization": f"Bearer {key}"} if has_own_login else {})
        # aiohttp's `trust_env` would read these again, in a thread, for every request.
        self._proxy = None if proxy_bypass(self._url.host or "") else getproxies().get(self._url.scheme)
        self._session: aiohttp.ClientSession | None = None

    async def post(self, scene: Scene, path: str, content: bytes) -> bytes:
        """The body of a successful response to this JSON, or ModelFailure."""
        return await self._send(scene, path, aiohttp.BytesPayload(content, content_type="application/json"))

    async def transcribe(self, recording: Recording) -> bytes:
        form = aiohttp.FormData({"model": self.model})
        form.add_field("file", recording.data, filename=recording.name, content_type=recording.mime)
        return await self._send("transcribe", "audio/transcriptions", form())

    async def close(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.close()

    async def _send(self, scene: Scene, path: str, data: aiohttp.Payload) -> bytes:
        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=30),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers=self._headers,
            proxy=self._proxy,
            timeout=aiohttp.ClientTimeout(),
        )
        headers = {"X-Lobster-Scene": scene}
        try:
            # A prompt never follows a redirect.
            async with self._session.post(self._url / path, data=data, headers=headers, allow_redirects=False) as got:
                body = await got.read()
        except _CONNECTION_ERRORS:
            failure = ModelFailure("down", "the connection failed", outage=True, retry_in=RETRY_PAUSE)
        else:
            if 200 <= got.status < 300:
                return body
            failure = failure_of(got.status, decoded(body), got.headers.get("Retry-After", ""))
        # Raised out here so that the library's error, which may quote the provider, is not chained to it.
        raise failure
