"""What the `review` node costs a drafted reply when the tenant has a long list of sensitive words."""

import random
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Annotated, NamedTuple
from uuid import uuid4

import typer
import uvloop
from cryptography.fernet import Fernet

from domain.messages import Message
from domain.state import Outcome, State
from domain.times import system_clock
from domain.words import REPLACED, SensitiveWord
from graphs import context
from graphs.review import Review
from graphs.services import Services
from graphs.session import open_round
from graphs.snapshot import Snapshot
from graphs.turn import Turn
from graphs.workers import Worker
from llm.gateway import Gateway
from prompts.documents import built_in_workflow
from storage import tenants, words, workflows
from storage.cluster import Cluster
from storage.database import connect
from storage.migrate import migrate
from tools import knowledge

_WARM_UP = 20
_LISTED, _REPLACEMENT = "最划算", "很合适"
_COMMON = [chr(code) for code in range(0x4E00, 0x4E00 + 3_000)]

app = typer.Typer(add_completion=False)


class Timings(NamedTuple):
    compiling: float
    """Seconds to load and compile the list."""
    reviews: list[float]
    """Milliseconds for each reply."""


def _words(count: int, patterns: int) -> Iterator[SensitiveWord]:
    chance = random.Random(0)
    yield SensitiveWord(word=_LISTED, severity=REPLACED, replacement=_REPLACEMENT)
    for n in range(1, count):
        letters = _COMMON if n % 5 else "abcdefghijklmnopqrstuvwxyz"
        word = "".join(chance.choices(letters, k=chance.randint(3, 6) * (1 if n % 5 else 2)))
        is_regex = n <= patterns
        yield SensitiveWord(word=rf"{word}.{{0,4}}\d+" if is_regex else word, severity=REPLACED, is_regex=is_regex)


def _exchange(n: int) -> tuple[list[Message], Outcome, str]:
    """A conversation, its three sources and a draft. No two are alike, so no cache of texts helps."""
    entries = {
        f"{n} 号套餐多少钱": f"{n} 号套餐每份 {100 + n} 元，含主餐和饮品，下单后 2 天内送到，节假日照常配送。",
        "运费说明": f"单笔订单满 {99 + n} 元包邮，不满收取运费 8 元，偏远地区以结算页为准。",
        "退货政策": f"签收后 7 天内，商品完好可以申请退货，详见第 {n} 条。审核通过后原路退回。",
    }
    sources = [{"n": at, "title": title, "text": text} for at, (title, text) in enumerate(entries.items(), 1)]
    found: Outcome = {"task": knowledge.NAME, "status": "done", "data": {"sources": sources, "confident": True}}
    said = ["你好", "您好，请问有什么可以帮您？", f"{n} 号套餐多少钱？要两份"]
    praise = _LISTED if n % 10 == 0 else "很受欢迎"
    draft = (
        f"{n} 号套餐每份 {100 + n} 元，两份一共 {200 + 2 * n} 元，含主餐和饮品，下单后 2 天内送到 [1]。"
        f"这款{praise}，而且已经达到包邮的金额 [2]。还需要了解别的吗？"
    )
    messages: list[Message] = [
        {"type": "ai" if at % 2 else "human", "content": text, "id": str(at)} for at, text in enumerate(said)
    ]
    return messages, found, draft


async def _review(services: Services, tenant: Snapshot, n: int) -> float:
    desk = tenant.assistant("support")
    turn = Turn(
        services=services,
        db=services.db.scope(tenant.id),
        tenant=tenant,
        workflow=desk.workflow,
        workflow_id=desk.id,
        chains={},
        thread_id=uuid4(),
        contact_id="bench",
        sandboxed=False,
    )
    messages, found, draft = _exchange(n)
    state = await open_round(State(messages=messages, memory={"read_to": "1"}), turn)  # type: ignore[typeddict-item]
    state["session"]["route"] = "knowledge"
    state["round"] |= {"outcomes": [found], "draft": draft}
    await context.hearsay(state, turn)  # In a turn, the draft has loaded this already.
    review = Review({spec.name: Worker(spec) for spec in desk.workflow.workers})

    began = perf_counter()
    command = await review.check(state, turn)
    took = perf_counter() - began

    sent = [message["content"] for message in dict(command.update or {}).get("messages", ())]
    if sent != [draft.replace(_LISTED, _REPLACEMENT)]:
        raise ValueError(f"the draft {draft!r} came out as {sent!r}")
    return 1000 * took


async def measure(database: str, count: int, patterns: int, replies: int) -> Timings:
    """On a migrated database. Raises ValueError if a reply comes out wrong."""
    async with connect(database, prepare=False) as db:
        scope = db.scope(uuid4())
        await tenants.create(scope, str(scope.tenant_id), "Review", None)
        await workflows.publish(scope, built_in_workflow("support"))
        await words.save(scope, list(_words(count, patterns)))
        services = Services(
            db=db,
            gateway=Gateway(),
            cipher=Fernet(Fernet.generate_key()),
            default_model=None,
            latency_mode="balanced",
            allowed_hosts=(),
            clock=system_clock,
            redis=None,
            embedder=None,
            qdrant_url=None,
            data_dir=Path(),
        )
        began = perf_counter()
        tenant = await services.snapshot(scope.tenant_id)
        compiling = perf_counter() - began
        return Timings(compiling, [await _review(services, tenant, n) for n in range(_WARM_UP + replies)][_WARM_UP:])


@app.command()
def main(
    count: Annotated[int, typer.Option("--words", min=1)] = 50_000,
    patterns: Annotated[int, typer.Option(min=0, help="How many of the words are regular expressions.")] = 100,
    replies: Annotated[int, typer.Option(min=2)] = 1_000,
) -> None:
    """Time the whole node with no judge, on a private database. One reply in ten holds a listed word."""
    with TemporaryDirectory() as folder, Cluster(Path(folder)) as database:
        migrate(database)
        compiling, reviews = uvloop.run(measure(database, count, patterns, replies))
    typer.echo(f"{count:,} words, loaded and compiled in {compiling:.2f} s")
    typer.echo(f"review: median {median(reviews):.2f} ms, p95 {quantiles(reviews, n=20)[-1]:.2f} ms")


if __name__ == "__main__":
    app()
