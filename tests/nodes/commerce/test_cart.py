from tests.commerce import buy, stock, tea, tea_shop, total

CUP = {"sku": "cup", "name": "玻璃杯", "variants": [{"code": "one", "prices": {"adult": "19.90"}, "stock": 3}]}
PHRASES = {"add": "加", "remove": "去掉", "set": "改成", "show": "看看", "clear": "清空"}


async def shopper(shop):
    actions = {action: (phrase, {"type": "cart", "action": action}) for action, phrase in PHRASES.items()}
    await tea_shop(shop, tea(), CUP, **actions, place_order=("结账", {"type": "order_success", "cart": "vars.cart"}))
    return await shop.thread()


async def test_a_cart_is_added_to_changed_and_ordered(shop):
    thread = await shopper(shop)
    steps = {"加两盒龙井茶": "200", "再加一盒龙井": "300", "加玻璃杯": "319.90", "玻璃杯改成3个": "359.70"}
    for text, expected in (steps | {"去掉一盒龙井茶": "259.70", "去掉玻璃杯": "200", "改成五盒": "500"}).items():
        assert (await thread.say(text)).reply.endswith(f"合计 ¥{expected}。"), text
    assert total(await buy(thread, "结账")) == 500
    assert (await thread.say("清空")).reply == "您的购物车是空的。"
    assert (await thread.say("结账")).reply == "您的购物车还是空的。"


async def test_a_cart_is_priced_afresh_and_loses_what_is_no_longer_sold(shop):
    thread = await shopper(shop)
    await thread.say("加龙井茶")
    await thread.say("加玻璃杯")
    await stock(shop, tea("120"))
    await shop.http.delete("/api/products/cup")
    reply = (await thread.say("看看")).reply
    assert "已从购物车移除" in reply
    assert reply.endswith("合计 ¥120。")


async def test_what_is_unknown_or_beyond_the_stock_is_not_added(shop):
    thread = await shopper(shop)
    assert "不确定" in (await thread.say("加一台冰箱")).reply
    assert "只剩 3 份" in (await thread.say("加四个玻璃杯")).reply
    assert (await thread.say("去掉玻璃杯")).reply == "您的购物车是空的。"
