"""Knowledge, contacts, orders, the catalogue and sensitive words, in bulk."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from domain.imports import UNFINISHED
from evals import files
from evals.bench.features.data import as_csv
from evals.bench.features.trial import Feature, Trial, require
from storage.database import Row

Writer = Callable[[Sequence[Row]], bytes]
SEARCHES = 20
_SECTIONS_A_PAGE = 5


def faq(entries: Sequence[Row]) -> list[tuple[str, str]]:
    return [("问题", "答案"), *((each["title"], each["text"]) for each in entries)]


def _pdf(entries: Sequence[Row]) -> bytes:
    lines = [(f"#{each['title']}", each["text"][:30], each["text"][30:]) for each in entries]
    pages = (lines[at : at + _SECTIONS_A_PAGE] for at in range(0, len(lines), _SECTIONS_A_PAGE))
    return files.pdf(*([line for section in page for line in section] for page in pages))


_TABLES: dict[str, Writer] = {"xlsx": lambda rows: files.xlsx(faq(rows)), "csv": lambda rows: as_csv(faq(rows))}
_DOCUMENTS: dict[str, Writer] = {
    "docx": lambda rows: files.word(*(part for each in rows for part in (f"#{each['title']}", each["text"]))),
    "pdf": _pdf,
    "md": lambda rows: "".join(f"## {each['title']}\n\n{each['text']}\n\n" for each in rows).encode(),
    "html": lambda rows: "".join(f"<h2>{each['title']}</h2><p>{each['text']}</p>" for each in rows).encode(),
}


async def _imported(trial: Trial, kind: str, name: str, data: bytes, records: int) -> Any:
    job = await trial.post(f"/api/{kind}/import", files={"file": (name, data)})
    job = await trial.ended(f"/api/imports/{job['id']}", *UNFINISHED)
    require(job["imported"] == records, job)
    return job


async def _rolled_back(trial: Trial, job: Row) -> None:
    await trial.post(f"/api/imports/{job['id']}/rollback")
    require((undone := await trial.ended(f"/api/imports/{job['id']}", *UNFINISHED))["undone"] == job["total"], undone)


async def _finds(trial: Trial, entry: Row) -> bool:
    hits = (await trial.post("/api/knowledge/search", {"query": entry["title"]}))["hits"]
    return any(entry["text"][:20] in hit["text"] for hit in hits[:1])


async def knowledge(writers: dict[str, Writer], trial: Trial, size: int) -> None:
    entries = trial.data.entries(size)
    for suffix, write in writers.items():
        data = write(entries)
        async with trial.timed(suffix):
            job = await _imported(trial, "knowledge", f"faq.{suffix}", data, size)
            require(await _finds(trial, entries[-1]), "the last entry is not found")
        async with trial.timed("rollback"):
            await _rolled_back(trial, job)
        require(not await _finds(trial, entries[-1]), "an entry is found after the rollback")


async def search(trial: Trial, size: int) -> None:
    await trial.post_all("/api/knowledge/entries", entries := trial.data.entries(size))
    await _finds(trial, entries[0])
    async with trial.timed("search", SEARCHES):
        for entry in trial.data.dice.sample(entries, min(size, SEARCHES)):
            require(await _finds(trial, entry), entry)
    async with trial.timed("edit, then search"):
        await trial.post("/api/knowledge/entries", [edited := entries[0] | {"text": trial.data.prose(2)}])
        require(await _finds(trial, edited), edited)


async def price_edit(trial: Trial, size: int) -> None:
    await trial.post_all("/api/knowledge/entries", entries := trial.data.entries(size))
    price = entries[-1]["text"].split()[-2]

    def priced(amount: str) -> list[Row]:
        return [{"sku": "box", "name": "礼盒", "variants": [{"code": "one", "prices": {"adult": amount}}]}]

    await trial.post("/api/products", priced(price))
    async with trial.timed("edit"):
        listed = {each["title"] for each in (await trial.post("/api/products", priced("1")))["outdated"]}
    require({each["title"] for each in entries if f" {price} " in each["text"]} <= listed, listed)


async def contacts(trial: Trial, size: int) -> None:
    people = trial.data.contacts(size)
    rows = [(each["id"], each["name"], each["phone"], ",".join(each["tags"]), trial.data.words(1)) for each in people]
    data = as_csv([("id", "name", "phone", "tags", "city"), *rows])
    async with trial.timed("csv"):
        job = await _imported(trial, "contacts", "contacts.csv", data, size)
    require((last := await trial.get(f"/api/contacts/c{size - 1}"))["tags"] == people[-1]["tags"], last)
    async with trial.timed("rollback"):
        await _rolled_back(trial, job)
    async with trial.timed("JSON"):
        await trial.post_all("/api/contacts", people)
    require((last := await trial.get(f"/api/contacts/c{size - 1}"))["tags"] == people[-1]["tags"], last)


async def orders(trial: Trial, size: int) -> None:
    dice, statuses = trial.data.dice, ("已付款", "已发货", "已签收")
    rows = [
        (f"B-{n:06}", dice.choice(statuses), f"139{n:08}", trial.data.words(3), dice.randrange(9, 999), f"SF{n:09}")
        for n in range(size)
    ]
    data = as_csv([("订单号", "状态", "手机号", "商品", "金额", "快递单号"), *rows])
    async with trial.timed("csv"):
        await _imported(trial, "orders", "orders.csv", data, size)
    (last,) = (await trial.get(f"/api/orders?number={rows[-1][0]}"))["items"]
    require(last["tracking_no"] == rows[-1][-1], last)


async def catalogue(trial: Trial, size: int) -> None:
    products = trial.data.products(size)
    for step, rise in (("csv", 0), ("new prices", 1)):
        rows = [
            (each["sku"], each["name"], each["description"], int(each["variants"][0]["prices"]["adult"]) + rise)
            for each in products
        ]
        data = as_csv([("sku", "name", "description", "price"), *rows])
        async with trial.timed(step):
            await _imported(trial, "products", "products.csv", data, size)
        (last,) = (await trial.get(f"/api/products?q={products[-1]['name']}"))["items"]
        require(float(last["variants"][0]["prices"]["adult"]) == rows[-1][-1], last)


async def sensitive_words(trial: Trial, size: int) -> None:
    *words, extra = trial.data.names(size + 1)

    async def is_stopped(word: str) -> None:
        require((found := await trial.post("/api/compliance/check", {"text": f"这是{word}。"}))["hits"], found)

    async with trial.timed("import, then check"):
        await _imported(trial, "sensitive-words", "words.txt", "\n".join(words).encode(), size)
        await is_stopped(words[-1])
    async with trial.timed("one more, then check"):
        await trial.post("/api/sensitive-words", {"word": extra, "severity": 2})
        await is_stopped(extra)


FEATURES = [
    Feature("Import an FAQ, and roll it back", "API", 1_000, "rows", partial(knowledge, _TABLES)),
    Feature("Import a document, and roll it back", "API", 100, "sections", partial(knowledge, _DOCUMENTS)),
    Feature("Search knowledge", "API", 1_000, "entries", search),
    Feature("Edit a price, and list the entries that state it", "API", 1_000, "entries", price_edit),
    Feature("Import contacts", "API", 1_000, "contacts", contacts),
    Feature("Import orders", "API", 1_000, "orders", orders),
    Feature("Import a catalogue", "API", 500, "products", catalogue),
    Feature("Sensitive words", "API", 2_000, "words", sensitive_words),
]
