"""The machine's own Chromium, driven by Playwright."""

import shutil
from contextlib import asynccontextmanager
from pathlib import Path

# The headless shell draws no window around each profile, and so takes a quarter less CPU.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@asynccontextmanager
async def chromium():
    from playwright.async_api import async_playwright

    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    assert program, "Chromium is missing; run scripts/install-programs chromium"
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=Path(program), args=QUIET)
        try:
            yield browser
        finally:
            await browser.close()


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
