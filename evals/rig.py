"""Real servers on loopback, for the measurements that have to start, watch and kill them."""

import asyncio
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

import httpx

from prompts.documents import demo

PROGRAM = Path(sys.executable).with_name("lobster")
START_SECONDS = 120
# Below those that the system hands out, one of which another process could be given while a server starts or restarts.
_PORTS = range(10_000, 32_000)


def free_port() -> int:
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port := secrets.choice(_PORTS)))
            return port


def new_keys() -> dict[str, str]:
    return {f"LOBSTER_{name}_KEY": secrets.token_urlsafe() for name in ("PLATFORM", "DEMO", "SECRET")}


def model_at(url: str) -> dict[str, str]:
    return {"OPENAI_BASE_URL": url, "LOBSTER_MODEL": "scripted", "LOBSTER_MODEL_DEADLINE": "120"}


def environment(folder: Path, settings: Mapping[str, str]) -> dict[str, str]:
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("LOBSTER_", "OPENAI_", "LANGSMITH_"))}
    return {**inherited, "LOBSTER_DATA_DIR": str(folder), **settings}


@contextmanager
def scripted_model(delay: float) -> Iterator[str]:
    """Its URL. In a process of its own, it takes no time from the clients that are being timed."""
    command = [sys.executable, "-m", "evals.scripted", "--delay", str(delay)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as model:
        try:
            assert model.stdout
            yield model.stdout.readline().strip()
        finally:
            model.kill()


class RedisServer:
    """It comes back on the same port, empty, when it is started again."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        options = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(["redis-server", *options], cwd=self.folder, stdout=subprocess.DEVNULL)
        while self.process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.02)
        raise RuntimeError("Redis did not start")

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()


class Lobster:
    """`lobster serve --demo` in a folder, with these settings and none of the caller's own."""

    def __init__(self, folder: Path, settings: Mapping[str, str], *options: str) -> None:
        self.port, self.settings, self._folder, self._options = free_port(), settings, folder, options
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / f"server-{self.port}.log"

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()

    async def start(self) -> None:
        with self.log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                PROGRAM,
                *("serve", "--demo", "--port", str(self.port), *self._options),
                cwd=self._folder,
                env=environment(self._folder, self.settings),
                stdout=log,
                stderr=log,
            )
        try:
            await asyncio.wait_for(self._ready(), START_SECONDS)
        except BaseException:
            await self.stop()
            raise

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        with suppress(ProcessLookupError):
            self.process.send_signal(how)
        return await self.process.wait()

    def http(self, key: str) -> httpx.AsyncClient:
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
        return httpx.AsyncClient(base_url=self.url, headers={"x-api-key": key}, timeout=60, limits=limits)

    async def new_tenant(self) -> str:
        """The admin key of a new tenant that has the demo's order and knowledge."""
        data = demo().model_dump(mode="json")
        async with self.http(self.settings["LOBSTER_PLATFORM_KEY"]) as platform:
            made = await platform.post("/api/tenants", json={"slug": secrets.token_hex(8), "name": data["name"]})
        async with self.http(key := str(made.raise_for_status().json()["api_key"])) as admin:
            (await admin.post("/api/orders", json=data["orders"])).raise_for_status()
            (await admin.post("/api/knowledge/entries", json=data["knowledge"])).raise_for_status()
        return key

    async def _ready(self) -> None:
        async with self.http("") as http:
            while self.process.returncode is None:
                with suppress(httpx.TransportError):
                    if (await http.get("/ok")).is_success:
                        return
                await asyncio.sleep(0.1)
        raise RuntimeError(f"Lobster did not start:\n{self.log.read_text()}")
