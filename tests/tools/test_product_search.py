from types import SimpleNamespace
from uuid import UUID

import pytest

from prompts.catalogue import Catalogue
from tests.commerce import dali, sanya, stock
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
