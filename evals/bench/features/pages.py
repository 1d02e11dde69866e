"""The console in Chromium, with an empty cache, until the page shows its data. The browser's CPU is not counted."""

from collections.abc import Mapping

from evals.bench.features.records import add_history, add_patches, chat
from evals.bench.features.trial import PATIENCE_SECONDS, Feature, Trial
from evals.bench.workflows import document
from evals.browser import chromium


async def _open(trial: Trial, pages: Mapping[str, tuple[str, str]]) -> None:
    """By step, the path and a selector of what has to be there."""
    url = trial.site.lobster.url
    stored = {"token": trial.http.headers["x-api-key"], "language": "en"}
    origin = {"origin": url, "localStorage": [{"name": name, "value": value} for name, value in stored.items()]}
    async with chromium() as browser:
        for step, (path, selector) in pages.items():
            async with await browser.new_context(storage_state={"origins": [origin]}) as profile:  # type: ignore[list-item]
                page = await profile.new_page()
                page.set_default_timeout(100 * PATIENCE_SECONDS)
                async with trial.timed(step):
                    await page.goto(f"{url}/console{path}", wait_until="commit")
                    await page.locator(selector).first.wait_for(state="attached")


async def lists(trial: Trial, size: int) -> None:
    await trial.post_all("/api/knowledge/entries", entries := trial.data.entries(size))
    await trial.post_all("/api/products", products := trial.data.products(size))
    await add_patches(trial, size)
    await add_history(trial, size)
    total = (await trial.get("/api/dashboard"))["conversations"]["total"]
    pages = {
        "first screen": ("/", "role=menuitem"),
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
    await _open(trial, {"drawn": ("/workflows/ring", f".vue-flow__node >> nth={size - 1}")})


FEATURES = [
    Feature("First screen, dashboard, contacts, knowledge, catalogue, patches", "Console", 1_000, "of each", lists),
    Feature("The inbox", "Console", 20, "turns", inbox),
    Feature("The canvas", "Console", 20, "nodes", canvas),
]
