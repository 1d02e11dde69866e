from contextlib import AsyncExitStack

import pytest

from tests.browser import tab
from tests.console.pages import Console


@pytest.fixture
async def open_console(browser):
    """Opens a page of the console as a tenant's key, or as `(server, key)`. A logged error fails the test."""
    opened = []
    async with AsyncExitStack() as tabs:

        async def opening(who, path="/", *, language="en", width=1360, height=860):
            server, key = who if isinstance(who, tuple) else (who.server, who.key)
            stored = [
                {"name": name, "value": value} for name, value in {"token": key, "language": language}.items() if value
            ]
            state = {"cookies": [], "origins": [{"origin": server.url, "localStorage": stored}]}
            size = {"width": width, "height": height}
            page = await tabs.enter_async_context(
                tab(browser, storage_state=state, viewport=size, reduced_motion="reduce")
            )
            opened.append(console := Console(page, server))
            await console.go(path)
            return console

        yield opening
    for console in opened:
        assert console.errors == []
        assert [
            url for url in console.page.requested if not url.startswith((console.server.url, "blob:", "data:"))
        ] == []
