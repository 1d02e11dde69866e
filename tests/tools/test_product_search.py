from types import SimpleNamespace
from uuid import UUID

import pytest

from domain.catalogue import terms
from evals.bench.features.data import Data
from prompts.catalogue import Catalogue
from storage import catalogue
from tests.commerce import dali, sanya, stock
from tests.harness import ok
from tools.base import Situation
from tools.catalogue import TOOL


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (
            "三亚多少钱",
            "三亚五日游（2027-05-01）：成人 ¥3999，儿童 ¥2499.50，还剩 10 份。\n三亚五日游（2027-05-08）：¥3599。",
        ),
        ("大理六日游多少钱", "大理六日游目前订不了。"),
        ("三亚天气怎么样", ""),
        ("运费多少钱", ""),
        ("%_' ?", ""),
    ],
)
async def test_only_a_question_about_a_named_products_price_is_answered_with_no_model(shop, text, answer):
    sold_out = dali()
    sold_out["variants"][0]["stock"] = 0
    await stock(shop, sanya(), sold_out)
    run = SimpleNamespace(db=shop.server.engine.services.db.scope(UUID(shop.id)), now=shop.server.now)
    outcome = await TOOL.run(Situation(run, text, [], {}, []), TOOL.from_text(text))
    assert Catalogue({}).render(outcome["wording"], "zh", **outcome["data"]) == answer


async def test_a_search_ranks_as_counting_shared_terms_does_and_sees_edits_but_no_other_tenant(shop):
    data, other = Data(), await shop.server.tenant()
    products = [each | {"tags": ["甲"] * (n % 2)} for n, each in enumerate(data.products(120))]
    ok(await other.http.post("/api/products", json=[each | {"sku": f"x{each['sku']}"} for each in products]))
    await stock(shop, *products)
    products[0] |= {"name": data.words(3), "description": ""}
    await stock(shop, products[0])
    db = shop.server.engine.services.db.scope(UUID(shop.id))

    def relevance(product, query):
        named, described = set(terms(product["sku"], product["name"], *product["tags"])), terms(product["description"])
        return sum(10 if term in named else term in described for term in terms(query))

    for query in ("", "?", products[0]["name"], f"{products[7]['name']}多少钱", data.prose(3)):
        for tags in ([], ["甲"]):
            scored = [(each["sku"], relevance(each, query)) for each in products if set(tags) <= set(each["tags"])]
            wanted = sorted((pair for pair in scored if pair[1] or not query), key=lambda pair: -pair[1])[:40]
            found = await catalogue.search(db, query, tags, 40)
            assert [(each.product.sku, each.relevance) for each in found] == wanted
