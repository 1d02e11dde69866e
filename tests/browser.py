"""A browser tab for a test."""

from contextlib import asynccontextmanager


@asynccontextmanager
async def tab(browser, **context):
    """A page with a profile of its own. `requested` lists what it asked for. A script's error fails the test."""
    async with await browser.new_context(**context) as profile:
        page, errors = await profile.new_page(), []
        page.requested = []
        page.on("request", lambda request: page.requested.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert not errors
