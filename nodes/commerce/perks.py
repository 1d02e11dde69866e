"""The nodes that give something away. As side tasks they ask first."""

from domain.haggling import Bargain, read_bargain
from domain.money import ZERO
from domain.nodes.commerce import Coupon, Gift
from domain.perks import Perk, PerkKind
from nodes.visit import Leave, Next, Visit
from storage import perks as stored
from tools import perks


async def coupon(node: Coupon, visit: Visit) -> Next:
    return await (_give(visit, "coupon", node.code) if node.code else _haggle(node, visit))


async def gift(node: Gift, visit: Visit) -> Next:
    return await _give(visit, "gift", node.code)


async def _give(visit: Visit, kind: PerkKind, code: str) -> Next:
    run = visit.run
    if visit.is_side_task and not await visit.confirmed():
        perk = await stored.check(run.db, kind, code, run.contact_id, run.now.date())
        if not isinstance(perk, Perk):
            return _refuse(visit, "perk.refused", kind=kind, reason=perk)
        terms = perks.described(perk)
        return visit.confirm(terms, visit.phrase(f"{kind}.offer", perk=terms))
    outcome = await visit.once(perks.giving(run, kind, code))
    return Leave("given") if outcome["status"] == "done" else _refuse(visit, "perk.refused", **outcome["data"])


async def _haggle(node: Coupon, visit: Visit) -> Next:
    run, local, limit = visit.run, visit.local, visit.run.settings.max_discount_percent
    if not (visit.is_side_task and await visit.confirmed()):
        if not limit:
            return _refuse(visit, "haggle.refused")
        standing = Bargain.model_validate(local["offer"]) if "offer" in local else await perks.held(run.db, run)
        asked = read_bargain(visit.heard["text"]) if visit.heard else None
        if asked is not None and visit.woken_by == "reply":
            visit.consume()
        step = node.step if asked is not None or visit.woken_by == "entry" else ZERO
        offer = standing.raised(asked or Bargain(), limit, step)
        local["offer"] = offer.model_dump(mode="json")
        if visit.is_side_task:
            terms = perks.bargain_terms(offer, limit)
            return visit.confirm(terms, visit.phrase("haggle.offer", bargain=terms))
    outcome = await visit.once(perks.striking(run, Bargain.model_validate(local["offer"]), node.valid_for))
    return Leave("given") if outcome["status"] == "done" else _refuse(visit, "haggle.refused")


def _refuse(visit: Visit, wording: str, **data: str) -> Next:
    visit.record({"task": "", "status": "refused", "data": data})
    visit.say(visit.phrase(wording, **data))
    return Leave("refused")
