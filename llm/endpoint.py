"""Posting to an OpenAI-compatible endpoint."""

from collections import Counter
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
            url = URL(endpoint_of(spec).removesuffix("/embeddings"))
            login = _login(url, key)
        except ValueError:
            raise Invalid(f"The base_url of the model {spec.model!r} is not a valid URL.") from None
        self._url = url.with_user(None)
        self._headers = {"User-Agent": "lobster"} | ({"Authorization": login} if login else {})
        # aiohttp's `trust_env` would read these again, in a thread, for every request.
        self._proxy = None if proxy_bypass(self._url.host or "") else getproxies().get(self._url.scheme)
        self._session: aiohttp.ClientSession | None = None
        self._under_way = Counter[aiohttp.ClientSession]()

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
        session = self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=30),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers=self._headers,
            proxy=self._proxy,
            timeout=aiohttp.ClientTimeout(),
        )
        headers = {"X-Lobster-Scene": scene}
        self._under_way[session] += 1
        try:
            # A prompt never follows a redirect.
            async with session.post(self._url / path, data=data, headers=headers, allow_redirects=False) as got:
                body = await got.read()
        except aiohttp.ClientConnectorCertificateError:
            failure = ModelFailure("down", "its TLS certificate is not trusted, or is another host's", outage=True)
        except _CONNECTION_ERRORS:
            # What dropped this connection has probably dropped the idle ones too, so the retry gets a new pool.
            if self._session is session:
                self._session = None
            failure = ModelFailure("down", "the connection failed", outage=True, retry_in=RETRY_PAUSE)
        else:
            if 200 <= got.status < 300:
                return body
            failure = failure_of(got.status, decoded(body), got.headers.get("Retry-After", ""))
        finally:
            await self._leave(session)
        # Raised out here so that the library's error, which may quote the provider, is not chained to it.
        raise failure

    async def _leave(self, session: aiohttp.ClientSession) -> None:
        """The last request out of a pool that was given up closes it."""
        self._under_way[session] -= 1
        if not self._under_way[session]:
            del self._under_way[session]
            if session is not self._session:
                await session.close()


def _login(url: URL, key: str) -> str | None:
    if url.user or url.password:
        return aiohttp.encode_basic_auth(url.user or "", url.password or "")
    return f"Bearer {key}" if key else None
