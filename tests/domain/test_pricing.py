from datetime import date
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.carts import read_quantity
from domain.catalogue import Product, Stocked
from domain.haggling import Bargain, read_bargain
from domain.money import exact, share, shown
from domain.perks import Coupon
from domain.quotes import Unsellable, Wallet, items_for, quote

TODAY = date(2027, 3, 1)
quick = settings(derandomize=True, max_examples=100, deadline=None)
amounts = st.decimals(0, 10**7, places=2)
percents = st.decimals(0, 100, places=2)
counts = st.integers(1, 999)


def catalogue(sku="p", currency="CNY", **variant):
    product = Product(sku=sku, name=sku, currency=currency, variants=[{"code": "v", **variant}])
    return {sku: Stocked(product, {})}


@quick
@given(amounts, percents)
def test_a_share_is_the_true_one_rounded_down_to_a_cent(amount, percent):
    assert 0 <= Fraction(amount) * Fraction(percent) / 100 - Fraction(share(amount, percent)) < Fraction(1, 100)


@quick
@given(amounts)
def test_an_amount_survives_being_written(amount):
    assert Decimal(exact(amount)) == Decimal(shown(amount)) == amount


@quick
@given(amounts, amounts, counts, counts, amounts.filter(bool), st.integers(1, 99))
def test_a_quote_adds_up_to_the_cent(adult, child, adults, children, off, deposit):
    products = catalogue(prices={"adult": adult, "child": child}, deposit_percent=deposit)
    basket = items_for("p", "v", {"adult": adults, "child": children, "senior": 1})
    wallet = Wallet({1: Coupon(code="c", name="c", amount_off=off)})
    result = quote(basket, products, wallet, Decimal(0), TODAY)
    cents = int(adult * 100) * (adults + 1) + int(child * 100) * children
    assert result.total * 100 == max(cents - int(off * 100), 0)
    if result.deposit:
        sums = {name: Decimal(text[1:]) for name, text in result.terms()["shown"].items()}
        assert sums["deposit"] + sums["balance"] == sums["total"]
        assert result.deposit <= result.total * deposit / 100


@quick
@given(amounts, percents, st.lists(st.builds(Bargain, percent=percents, amount=amounts) | st.just(Bargain())))
def test_no_run_of_requests_passes_the_limit_or_loses_ground(subtotal, limit, requests):
    held = Bargain()
    for request in requests:
        before, held = held.saving(subtotal, limit), held.raised(request, limit, Decimal(2))
        assert before <= held.saving(subtotal, limit) <= subtotal * limit / 100


def test_two_currencies_are_never_added_up():
    products = catalogue(prices={"adult": 1}) | catalogue("q", "USD", prices={"adult": 1})
    with pytest.raises(Unsellable):
        quote([*items_for("p", "v", {"": 1}), *items_for("q", "v", {"": 1})], products, Wallet(), Decimal(0), TODAY)


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("打八折", {"percent": 20}),
        ("八五折行吗", {"percent": 15}),
        ("9.5折", {"percent": 5}),
        ("打88折", {"percent": 12}),
        ("半价吧", {"percent": 50}),
        ("10% off?", {"percent": 10}),
        ("优惠百分之五", {"percent": 5}),
        ("便宜500", {"amount": 500}),
        ("少两百块吧", {"amount": 200}),
        ("can you take $50 off", {"amount": 50}),
        ("便宜点", {}),
        ("便宜一点嘛", {}),
        ("3个人能优惠吗", {}),
        ("至少3天", None),
    ],
)
def test_a_request_for_a_discount_is_read(text, asked):
    assert read_bargain(text) == (None if asked is None else Bargain(**asked))


@pytest.mark.parametrize(
    ("text", "quantity"),
    [("加两盒", 2), ("改成3", 3), ("add 12 cups", 12), ("茶 x4", 4), ("就要第二个", None), ("改成15月", None)],
)
def test_a_quantity_is_read(text, quantity):
    assert read_quantity(text) == quantity


@quick
@given(st.text() | st.lists(st.sampled_from([*"0189.,%折十百万两八点盒 ", "便宜", "off", "改成"])).map("".join))
def test_any_text_reads_as_a_sane_request_or_as_none(text):
    bargain = read_bargain(text) or Bargain()
    assert 0 <= bargain.percent <= 100
    assert bargain.amount >= 0
    assert 0 <= (read_quantity(text) or 0) <= 1_000_000
