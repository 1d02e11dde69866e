from tests.commerce import GOALS, RECOMMEND, dali, departure, sanya, stock, tea, travel_agency


async def test_options_are_numbered_nearest_first_with_the_exact_total_for_the_party(either_shop):
    await travel_agency(either_shop, dali(), sanya(), tea())
    values = await (await either_shop.thread()).say("5月1日出发，两大一小，人均预算5000")
    assert "1. 三亚五日游（2027-05-01）：成人 ¥3999 × 2，儿童 ¥2499.50 × 1，合计 ¥10497.50\n" in values.reply
    assert "2. 大理六日游（2027-05-03）：成人 ¥4200 × 2，儿童 ¥3000 × 1，合计 ¥11400" in values.reply
    assert "龙井" not in values.reply


async def test_a_departure_that_is_too_full_or_past_its_cutoff_gives_way_to_the_next(shop):
    closed = dali() | {"variants": [departure("2027-05-03", "4200", cutoff="2027-02-28")]}
    await travel_agency(shop, sanya(stock=2), closed)
    values = await (await shop.thread()).say("5月1日出发，两大一小，人均预算5000")
    assert "（2027-05-08）：成人 ¥3599 × 2，儿童 ¥3599 × 1，合计 ¥10797" in values.reply
    assert "大理" not in values.reply


async def test_when_nothing_is_within_budget_it_says_so_and_shows_the_cheapest(shop):
    await travel_agency(shop)
    values = await (await shop.thread()).say("Leaving May 1, two adults, budget 1000 per person")
    assert "Nothing is within your budget" in values.reply
    assert "1. 三亚五日游 (2027-05-08): adult ¥3599 × 2, total ¥7198" in values.reply


async def test_with_nothing_on_or_after_the_date_it_leaves_by_none(shop):
    await stock(shop, sanya())
    sorry = {"id": "sorry", "type": "message", "text": "换个日期吧"}
    edges = [{"from": "start", "to": "suggest"}, {"from": "suggest", "to": "sorry", "exit": "none"}]
    await shop.publish([RECOMMEND, sorry], edges, goals=GOALS)
    values = await (await shop.thread()).say("6月1日出发")
    assert values.reply == "抱歉，2027-06-01 及之后暂时没有合适的可订产品。\n换个日期吧"


async def test_a_query_narrows_the_list_and_the_best_sku_is_saved(shop):
    await stock(shop, dali(), sanya(), tea())
    suggest = {"id": "suggest", "type": "recommend", "query": "{{ message }}", "save_as": "sku"}
    await shop.publish([suggest, {"id": "tell", "type": "message", "text": "[{{ vars.sku }}]"}])
    values = await (await shop.thread()).say("想去海岛")
    assert "1. 三亚五日游（2027-05-01）：¥3999\n[sanya]" in values.reply
