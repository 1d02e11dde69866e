"""Which product and variant a customer means. The choice so far is kept in `visit.local`."""

from collections.abc import Callable, Sequence
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from domain.catalogue import ADULT, Stocked, Variant
from domain.goals import read_choice
from domain.goals.choices import is_past_the_list, thing_ordered
from domain.goals.words import NEGATION, NUMBER, any_of, is_filler, pattern, says
from domain.money import shown
from domain.nodes.commerce import Choosing
from domain.quotes import Unsellable
from domain.text import fold
from nodes.commerce import inputs
from nodes.visit import Leave, Next, NodeFailed, Stay, Visit
from storage import catalogue


class _Listed(BaseModel):
    """What matters here of an option that `recommend` saved."""

    sku: str
    variant: str
    label: str
    name: str
    wanted_date: str | None


_OPTIONS = TypeAdapter(list[_Listed])


def choose_product(node: Choosing, visit: Visit) -> str | None:
    """The sku of the option that the message picks, else the one chosen before, else `product`, else the best."""
    local, options = visit.local, _options(node, visit)
    if codes := local.pop("variants", None):
        if (at := _picked(visit, [name for _, name in codes])) is not None:
            local["variant"] = codes[at][0]
    elif (at := _picked(visit, [option.label for option in options])) is not None:
        _take(visit, options[at])
        visit.set(offered["variable"] if (offered := visit.flow["choices"]) else None, options[at].sku)
    if "sku" not in local:
        sku = visit.evaluate(node.product) if node.product else None
        if option := next((option for option in options if sku in (None, option.sku)), None):
            _take(visit, option)
        elif sku is not None:
            local["sku"] = str(sku)
    return str(local["sku"]) if "sku" in local else None


async def ask_about_stray_pick(node: Choosing, visit: Visit) -> Next | None:
    """A message that means something off the list takes that product if it is on sale, and otherwise gets the list."""
    local, options, heard, text = visit.local, _options(node, visit), visit.heard, inputs.message(visit)
    is_stray = was_asked = local.pop("undecided", False)
    if not (options and heard) or "variants" in local or _picked(visit, [o.label for o in options]) is not None:
        return None
    if was_asked and heard["command"] == "deny":
        return visit.cancel()
    if heard["changed"] or heard["command"]:
        is_stray = was_asked and not (len(options) == 1 and heard["command"] == "confirm")
    elif is_past_the_list(text, len(options)):
        is_stray = True
        visit.consume()
    elif words := thing_ordered(text) or (text if was_asked else ""):
        found = await catalogue.search(visit.run.db, words, limit=2)
        best = [each.product.sku for each in found if each.relevance == found[0].relevance]
        if {option.sku for option in options} & {*best}:  # The words describe something listed, or its variant.
            is_stray = was_asked
        elif len(best) == 1 and found[0].relevance >= catalogue.NAME_WEIGHT:
            local.update(sku=best[0], variant=None)
            visit.consume()
            return None
        else:
            is_stray = True
    if not is_stray:
        return None
    local["undecided"], visit.flow["asked"] = True, None
    names = [option.name for option in options]
    visit.say(visit.phrase("order.not_listed", names=names), must=[f"{n}. {name}" for n, name in enumerate(names, 1)])
    return Stay(reply=True)


def choose_variant(node: Choosing, visit: Visit, stocked: Stocked, usable: Callable[[Variant], bool]) -> list[Variant]:
    """One variant, or the several that the customer has yet to choose between. Raises Unsellable when there is none.

    A variant once chosen stays chosen, even when it sells out, until the customer changes the date or names another.
    """
    local, since = visit.local, inputs.day(visit, node.date)
    wanted_date = since and since.isoformat()
    before = stocked.product.variant(local.get("variant"))
    candidates = stocked.since(since)
    if named := _named(inputs.message(visit), candidates):
        candidates = named
    elif before and (node.date is None or local.get("wanted_date") == wanted_date):
        candidates = [before]
    if not (fit := [variant for variant in candidates if usable(variant)]):
        first = next((variant for variant in candidates if variant.is_open(visit.run.now.date())), None)
        if first is None:
            raise Unsellable("closed", stocked.product.name)
        raise Unsellable("short", stocked.product.title(first), first.date, stocked.left(first))
    nearest = [variant for variant in fit if variant.date == fit[0].date]
    nearest = [variant for variant in nearest if before and variant.name == before.name][:1] or nearest
    local.update(wanted_date=wanted_date, variant=nearest[0].code if len(nearest) == 1 else None)
    return nearest


def ask_which(visit: Visit, stocked: Stocked, variants: Sequence[Variant]) -> Next:
    visit.local["variants"] = [[variant.code, variant.name or variant.code] for variant in variants]
    currency = stocked.product.currency
    listed = [{"name": v.name or v.code, "price": shown(v.price(ADULT), currency)} for v in variants]
    visit.flow["asked"] = None
    visit.say(visit.phrase("order.which", name=stocked.product.name, variants=listed))
    return Stay(reply=True)


def unavailable(visit: Visit, data: dict[str, Any]) -> Next:
    visit.record({"task": "", "status": "refused", "data": data})
    visit.say(visit.phrase("order.unavailable", **data))
    return Leave("sold_out")


def _options(node: Choosing, visit: Visit) -> list[_Listed]:
    try:
        return _OPTIONS.validate_python((visit.evaluate(node.options) if node.options else None) or [])
    except ValidationError:
        raise NodeFailed("options must be the list that a `recommend` node saved in its `options_as`") from None


def _picked(visit: Visit, labels: Sequence[str]) -> int | None:
    text = inputs.message(visit)
    # A bare 2 that has just answered "how many?" is not the second option.
    if not text or (visit.heard and visit.heard["changed"] and is_filler(pattern(f"{NUMBER}|人").sub("", fold(text)))):
        return None
    if (at := read_choice(text, labels)) is not None and visit.woken_by == "reply":
        visit.consume()
    return at


def _take(visit: Visit, option: _Listed) -> None:
    if visit.local.get("sku") != option.sku:
        visit.local.update(sku=option.sku, variant=option.variant, wanted_date=option.wanted_date)


def _named(text: str, variants: Sequence[Variant]) -> list[Variant]:
    names = any_of(variant.name for variant in variants if variant.name and not variant.name.isdigit())
    said = [m[0] for m in pattern(names).finditer(fold(text)) if not says(f"(?:{NEGATION}) ?$", m.string[: m.start()])]
    return [variant for variant in variants if variant.name and fold(variant.name) in said[-1:]]
