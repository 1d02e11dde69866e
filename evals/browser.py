"""The machine's own Chromium, driven by Playwright. It needs the `dev` extra."""

import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.async_api import Browser

# The headless shell draws no window around each profile, and so takes a quarter less CPU.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@asynccontextmanager
async def chromium() -> AsyncIterator["Browser"]:
    from playwright.async_api import async_playwright

    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    assert program, "Chromium is missing; run scripts/install-programs chromium"
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=Path(program), args=QUIET)
        try:
            yield browser
        finally:
            await browser.close()
