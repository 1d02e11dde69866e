"""`lobster serve`: the API and the background jobs, in one process."""

import gc
import signal
import socket
from uuid import UUID

import uvicorn
import uvloop
from pydantic import SecretStr

from domain.errors import Invalid
from graphs.engine import DRAIN_SECONDS, Engine
from graphs.snapshot import load_chains
from server.app import create_app
from server.jobs import open_jobs
from server.lifecycle import database, in_background, open_engine
from server.provision import demo_tenant
from server.settings import Settings
from storage import keys


def serve(settings: Settings, host: str, port: int, *, demo: bool) -> None:
    with _bound(host, port) as listener, database(settings) as url:
        uvloop.run(_serve(settings, url, listener, demo=demo))


def _bound(host: str, port: int) -> socket.socket:
    """Bound first, so that a busy port is reported before any key is shown. Uvicorn listens when it is ready."""
    try:
        family, kind, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.socket(family, kind, socket.IPPROTO_TCP)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except OSError as error:
        raise Invalid(f"cannot listen on {host}:{port}: {error.strerror}; choose another --host or --port") from None
    return listener


async def _serve(settings: Settings, url: str, listener: socket.socket, *, demo: bool) -> None:
    async with open_engine(settings, url) as engine, open_jobs(engine, url) as jobs, in_background(*jobs.forever()):
        await _prepare(engine, settings, demo=demo)
        config = uvicorn.Config(
            create_app(engine),
            http="httptools",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=DRAIN_SECONDS,
        )
        server = uvicorn.Server(config)
        # Uvicorn raises a signal again once it has stopped. The turns and the database must still be closed.
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(stop, server.handle_exit)
        # What is loaded by now lives for good, and a turn makes many short-lived objects.
        gc.freeze()
        gc.set_threshold(50_000, 20, 100)
        gc.enable()
        host, port = listener.getsockname()[:2]
        print(f"Lobster is listening on http://{f'[{host}]' if ':' in host else host}:{port}", flush=True)
        await server.serve([listener])


async def _prepare(engine: Engine, settings: Settings, *, demo: bool) -> None:
    services = engine.services
    wanted: list[tuple[str, SecretStr | None, UUID | None]] = [("LOBSTER_PLATFORM_KEY", settings.platform_key, None)]
    if demo:
        wanted.append(("LOBSTER_DEMO_KEY", settings.demo_key, await demo_tenant(services)))
    for setting, secret, tenant_id in wanted:
        given = secret.get_secret_value() if secret else None
        if key := await keys.ensure(services.db, setting, given, "admin" if tenant_id else "platform", tenant_id):
            print(f"{setting}={key}    (shown only this once)", flush=True)
    chains = await load_chains(services.db, services.cipher, services.default_model)
    if models := sorted({spec.model for chain in chains.values() for spec in chain}):
        print(f"Models: {', '.join(models)}")
    else:
        print("No model is configured: running on rules only. To use one, set LOBSTER_MODEL and OPENAI_API_KEY.")
