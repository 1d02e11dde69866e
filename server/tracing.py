"""Optional tracing. A trace holds whole conversations, so none leaves the machine unless the settings ask for it."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import langsmith
from langsmith.utils import tracing_is_enabled

from server.settings import Settings

log = logging.getLogger(__name__)

FLUSH_SECONDS = 5


def client_of(settings: Settings, on_loss: Callable[[Exception], None] | None = None) -> langsmith.Client:
    """`on_loss` hears of what could not be sent in the background."""
    assert settings.langsmith_api_key
    return langsmith.Client(
        settings.langsmith_endpoint,
        api_key=settings.langsmith_api_key.get_secret_value(),
        workspace_id=settings.langsmith_workspace_id,
        tracing_error_callback=on_loss,
    )


@contextmanager
def tracing(settings: Settings) -> Iterator[None]:
    """Left to itself, the library would not read `.env`, and would send without a key or under its older names."""
    if not (settings.langsmith_tracing and settings.langsmith_api_key):
        if settings.langsmith_tracing or tracing_is_enabled():
            log.warning("Nothing is traced: that takes both LANGSMITH_TRACING=true and LANGSMITH_API_KEY")
            langsmith.configure(enabled=False)
        yield
        return
    client = client_of(settings)
    langsmith.configure(client=client, enabled=True, project_name=settings.langsmith_project)
    try:
        yield
    finally:
        client.flush(FLUSH_SECONDS)
