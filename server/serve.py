"""`lobster serve`, the API and the background jobs, and `lobster worker`, the jobs alone."""

import asyncio
import gc
import resource
import signal
import socket
from contextlib import AsyncExitStack, suppress
from functools import partial
from uuid import UUID

import uvicorn
import uvloop
from pydantic import SecretStr

from domain.errors import Invalid
from graphs.engine import DRAIN_SECONDS, Engine
from graphs.snapshot import load_chains
from server import console, logs
from server.app import create_app
from server.database import database
from server.jobs import open_jobs
from server.lifecycle import in_background, open_engine
from server.listening import bound
from server.processes import STOP_SIGNALS, Ready, supervise
from server.provision import demo_tenant
from server.settings import Settings
from server.traffic import manage_traffic
from storage import keys
from storage.redis import require_redis

# Each open stream is a file, and so is each request to a model. Many systems start a process with 1,024 or 256.
OPEN_FILES = 65_536

_say = partial(print, flush=True)


def serve(settings: Settings, host: str, port: int, *, demo: bool, workers: int) -> None:
    if workers > 1:
        asyncio.run(require_redis(settings.redis(), f"--workers {workers}"))
    with _bound(host, port) as listener, database(settings) as url:
        one = partial(_serve_here, settings, url, listener, demo)
        if workers > 1:
            supervise(workers, one, _say, stop_listening=listener.close)
        else:
            one(_say)


def work(settings: Settings) -> None:
    with database(settings) as url:
        _begin()
        uvloop.run(_work(settings, url))


def _bound(host: str, port: int) -> socket.socket:
    """Bound first, so that a busy port is reported before any key is shown. It listens once a process is ready."""
    try:
        return bound(host, port)
    except OSError as error:
        raise Invalid(f"cannot listen on {host}:{port}: {error.strerror}; choose another --host or --port") from None


def _serve_here(settings: Settings, url: str, listener: socket.socket, demo: bool, ready: Ready) -> None:
    _begin()
    uvloop.run(_serve(settings, url, listener, ready, demo=demo))


def _begin() -> None:
    logs.include_turns()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    with suppress(ValueError):  # macOS has a ceiling of its own.
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _settle() -> None:
    """What is loaded by now lives for good, and a turn makes many short-lived objects.

    The older generations are still collected often, since every turn that is under way at a collection reaches them.
    """
    gc.freeze()
    gc.set_threshold(50_000, 1, 3)
    gc.enable()


class _Server(uvicorn.Server):
    """Stops taking jobs when it stops taking requests."""

    def __init__(self, config: uvicorn.Config, jobs: AsyncExitStack) -> None:
        super().__init__(config)
        self._jobs = jobs

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await asyncio.gather(super().shutdown(sockets), self._jobs.aclose())


async def _serve(settings: Settings, url: str, listener: socket.socket, ready: Ready, *, demo: bool) -> None:
    async with open_engine(settings, url) as engine, open_jobs(engine, url) as jobs, AsyncExitStack() as working:
        host, port = listener.getsockname()[:2]
        address = f"http://{f'[{host}]' if ':' in host else host}:{port}"
        engine.services.public_url = engine.services.public_url or address
        await working.enter_async_context(in_background(*jobs.forever()))
        await _prepare(engine, settings, demo=demo)
        app = create_app(engine)
        app.state.public_url = engine.services.public_url
        manage_traffic(app)
        config = uvicorn.Config(
            app,
            http="httptools",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=DRAIN_SECONDS,
        )
        server = _Server(config, working)
        # Uvicorn raises a signal again once it has stopped. The turns and the database must still be closed.
        for stop in STOP_SIGNALS:
            signal.signal(stop, server.handle_exit)
        _settle()
        listener.listen(config.backlog)
        pages = f"The console is at {address}/console" if console.is_built() else console.MISSING
        ready(f"{await _models(engine)}\n{pages}\nLobster is listening on {address}")
        await server.serve([listener])


async def _work(settings: Settings, url: str) -> None:
    async with open_engine(settings, url) as engine, open_jobs(engine, url) as jobs, in_background(*jobs.forever()):
        stopping = asyncio.Event()
        for stop in STOP_SIGNALS:
            asyncio.get_running_loop().add_signal_handler(stop, stopping.set)
        _settle()
        _say(f"{await _models(engine)}\nLobster is doing background jobs")
        await stopping.wait()


async def _prepare(engine: Engine, settings: Settings, *, demo: bool) -> None:
    """Of several processes that start together, only the one that stores a key shows it."""
    services = engine.services
    wanted: list[tuple[str, SecretStr | None, UUID | None]] = [("LOBSTER_PLATFORM_KEY", settings.platform_key, None)]
    if demo:
        wanted.append(("LOBSTER_DEMO_KEY", settings.demo_key, await demo_tenant(services)))
    for setting, secret, tenant_id in wanted:
        given = secret.get_secret_value() if secret else None
        if key := await keys.ensure(services.db, setting, given, "admin" if tenant_id else "platform", tenant_id):
            _say(f"{setting}={key}    (shown only this once)")


async def _models(engine: Engine) -> str:
    services = engine.services
    chains = await load_chains(services.db, services.cipher, services.default_model)
    if models := sorted({spec.model for chain in chains.values() for spec in chain}):
        return f"Models: {', '.join(models)}"
    return "No model is configured: running on rules only. To use one, set LOBSTER_MODEL and OPENAI_API_KEY."
