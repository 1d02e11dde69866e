"""What a workflow's size costs: `python -m evals.bench.workflows --lobster URL --key KEY`."""

import os
from collections.abc import Callable
from statistics import median, quantiles
from time import perf_counter
from typing import Annotated, Any
from uuid import uuid4

import aiohttp
import orjson
import typer
import uvloop

from domain.documents import write_yaml
from evals.bench.client import Server, TurnFailed, open_thread

SMALL, LARGE = 8, 200
_WRITERS: dict[str, Callable[[Any], bytes]] = {"YAML": lambda value: write_yaml(value).encode(), "JSON": orjson.dumps}

Timings = dict[str, list[float]]

app = typer.Typer(add_completion=False)


def document(slug: str, size: int, mark: str) -> dict[str, Any]:
    """A ring of steps that each branch, speak and wait. A turn does the same work whatever the size.

    `mark` is in every template and condition, so that no cache has seen the document.
    """
    steps = (size - 2) // 3
    nodes: list[dict[str, Any]] = [{"id": "start", "type": "start"}, {"id": "bye", "type": "end", "text": "再见"}]
    edges: list[dict[str, Any]] = [{"from": "start", "to": "fork_0"}]
    for n in range(steps):
        nodes += [
            {"id": f"fork_{n}", "type": "judgment"},
            {"id": f"say_{n}", "type": "message", "text": f"第{n}步（{mark}）：{{{{ vars.product }}}}"},
            {"id": f"hear_{n}", "type": "wait", "reply": True},
        ]
        edges += [
            {"from": f"fork_{n}", "to": "bye", "when": f"message == 'leave {mark} at {n}'"},
            {"from": f"fork_{n}", "to": f"say_{n}"},
            {"from": f"say_{n}", "to": f"hear_{n}"},
            {"from": f"hear_{n}", "to": f"fork_{(n + 1) % steps}"},
        ]
    return {
        "slug": slug,
        "name": f"{size} nodes",
        "default_worker": "desk",
        "workers": [{"name": "desk", "duty": "Everything."}],
        "variables": [{"name": "product", "default": "龙虾"}],
        "nodes": nodes,
        "edges": edges,
    }


async def measure(server: Server, publishes: int, turns: int) -> Timings:
    """Milliseconds, by what was timed. Raises TurnFailed at the first wrong answer."""
    timings: Timings = {}
    async with aiohttp.ClientSession(headers={"x-api-key": server.key}) as session:

        async def post(path: str, body: bytes, label: str | None = None) -> Any:
            began = perf_counter()
            async with session.post(server.url.rstrip("/") + path, data=body, allow_redirects=False) as response:
                content = await response.read()
            if label:
                timings.setdefault(label, []).append(1000 * (perf_counter() - began))
            if response.status != 200:
                raise TurnFailed(f"HTTP {response.status}: {content[:200].decode(errors='replace')}")
            return orjson.loads(content)

        versions = []
        for _ in range(publishes):
            for name, write in _WRITERS.items():
                body = write(document(f"bench-{LARGE}", LARGE, uuid4().hex))
                versions.append((await post("/api/workflows", body, f"publish {LARGE} nodes, {name}"))["version"])
        if len(set(versions)) < len(versions):
            raise TurnFailed("a publish made no new version")

        threads, mark = {}, uuid4().hex
        for size in (SMALL, LARGE):
            await post("/api/workflows", orjson.dumps(document(f"bench-{size}", size, mark)))
            threads[size] = await open_thread(session, server)
        for turn in range(turns + 1):
            for size in (SMALL, LARGE) if turn % 2 else (LARGE, SMALL):
                run = {"assistant_id": f"bench-{size}", "input": {"messages": [{"role": "user", "content": "继续"}]}}
                label = f"turn, {size} nodes" if turn else f"first turn after a publish, {size} nodes"
                state = await post(f"/threads/{threads[size]}/runs/wait", orjson.dumps(run), label)
                expected, reply = f"第{turn % ((size - 2) // 3)}步（{mark}）：龙虾", state["messages"][-1]["content"]
                if expected not in reply:
                    raise TurnFailed(f"expected {expected!r}, and the reply was {reply!r}")
    return timings


@app.command()
def main(
    lobster: Annotated[str, typer.Option(help="The URL of Lobster.")],
    key: Annotated[str, typer.Option(envvar="LOBSTER_DEMO_KEY", help="A manager's or an admin's key.")],
    publishes: Annotated[int, typer.Option(min=1, help="Publishes in each format.")] = 20,
    turns: Annotated[int, typer.Option(min=1, help="Turns on each workflow.")] = 200,
) -> None:
    """Publish `bench-8` and `bench-200` to the key's tenant, and time them. Exits with 1 on a wrong answer."""
    try:
        timings = uvloop.run(measure(Server("lobster", lobster, key), publishes, turns))
    except (TurnFailed, aiohttp.ClientError) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    typer.echo(f"{os.cpu_count()} cores")
    for label, times in timings.items():
        tail = f", p95 {quantiles(times, n=20, method='inclusive')[-1]:.1f} ms" if len(times) > 1 else ""
        typer.echo(f"{label}: median {median(times):.1f} ms{tail} (n={len(times)})")
    ratio = median(timings[f"turn, {LARGE} nodes"]) / median(timings[f"turn, {SMALL} nodes"])
    typer.echo(f"a turn on {LARGE} nodes costs {ratio:.2f} times one on {SMALL}")


if __name__ == "__main__":
    app()
