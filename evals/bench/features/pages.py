"""The console in Chromium, with an empty cache, until the page shows its data. CPU includes the browser's."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any

from evals.bench.features.records import add_history, add_patches, chat
from evals.bench.features.trial import PATIENCE_SECONDS, Feature, Trial
from evals.bench.workflows import document
from evals.browser import chromium

if TYPE_CHECKING:
    from playwright.async_api import Browser, Page

TYPED = "welcome aboard"


@asynccontextmanager
async def _tab(trial: Trial, browser: "Browser") -> AsyncIterator["Page"]:
    stored = {"token": trial.http.headers["x-api-key"], "language": "en"}
    items = [{"name": name, "value": value} for name, value in stored.items()]
    state: Any = {"origins": [{"origin": trial.site.lobster.url, "localStorage": items}]}
    async with await browser.new_context(storage_state=state, base_url=trial.site.lobster.url) as profile:
        profile.set_default_timeout(1_000 * PATIENCE_SECONDS / 5)
        yield await profile.new_page()


async def _load(trial: Trial, page: "Page", step: str, path: str, selector: str) -> None:
    async with trial.timed(step):
        await page.goto(f"/console{path}", wait_until="commit")
        await page.locator(selector).first.wait_for(state="attached")


async def _open(trial: Trial, pages: Mapping[str, tuple[str, str]]) -> None:
    """By step, the path and a selector of what has to be there."""
    async with chromium() as browser:
        for step, (path, selector) in pages.items():
            async with _tab(trial, browser) as page:
                await _load(trial, page, step, path, selector)


async def lists(trial: Trial, size: int) -> None:
    await trial.post_all("/api/knowledge/entries", entries := trial.data.entries(size))
    await trial.post_all("/api/products", products := trial.data.products(size))
    await add_patches(trial, size)
    await add_history(trial, size)
    total = (await trial.get("/api/dashboard"))["conversations"]["total"]
    pages = {
        "first screen": ("/", "nav a"),
        "dashboard": ("/dashboard", f"text={total:,}"),
        "contacts": ("/contacts", f"tr:has-text('{size:03}')"),
        "knowledge": ("/knowledge", f"text={entries[-1]['title']}"),
        "catalogue": ("/products", f"text={products[-1]['name']}"),
        "patches": ("/patches", "text=skill-0"),
    }
    await _open(trial, pages)


async def inbox(trial: Trial, size: int) -> None:
    await _open(trial, {"chat": (f"/inbox/{await chat(trial, size)}", "[role=log] article")})


async def canvas(trial: Trial, size: int) -> None:
    await trial.post("/api/workflows", document("ring", size, "mark"))
    async with chromium() as browser, _tab(trial, browser) as page:
        await _load(trial, page, "drawn", "/workflows/ring", f".vue-flow__node >> nth={size - 1}")
        card, box = page.locator('.vue-flow__node[data-id="say_0"]'), page.locator('[data-field="text"] textarea').last
        async with trial.timed("open a node"):
            await card.dispatch_event("click")
            await box.wait_for()
        async with trial.timed("a keystroke", len(TYPED)):
            await box.press_sequentially(TYPED)
            await card.get_by_text(TYPED).wait_for(state="attached")


FEATURES = [
    Feature("First screen, dashboard, contacts, knowledge, catalogue, patches", "Console", 300, "of each", lists),
    Feature("The inbox", "Console", 20, "turns", inbox),
    Feature("The canvas", "Console", 20, "nodes", canvas),
]
