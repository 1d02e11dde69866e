"""Giving a coupon, a gift or a haggled discount."""

from datetime import timedelta
from decimal import Decimal
from typing import Any

from domain.haggling import Bargain
from domain.money import shown
from domain.perks import Coupon, Perk, PerkKind
from domain.state import Outcome
from domain.times import later
from storage import perks
from storage.database import Scope
from tools.base import Action, Run


def giving(run: Run, kind: PerkKind, code: str) -> Action:
    async def give(tx: Scope) -> Outcome:
        result = await perks.give(tx, kind, code, run.contact_id, run.now.date())
        if not isinstance(result, Perk):
            return {"task": kind, "status": "refused", "data": {"kind": kind, "reason": result}}
        return {"task": kind, "status": "done", "data": {"perk": described(result)}, "wording": f"{kind}.given"}

    return give


def described(perk: Perk) -> dict[str, Any]:
    data = {"name": perk.name, "valid_until": perk.valid_until and perk.valid_until.isoformat()}
    data["minimum_spend"] = shown(perk.minimum_spend, perk.currency) if perk.minimum_spend else None
    if isinstance(perk, Coupon):
        data["amount_off"] = shown(perk.amount_off, perk.currency) if perk.amount_off else None
        data["percent_off"] = shown(perk.percent_off) if perk.percent_off else None
    return data


async def held(db: Scope, run: Run) -> Bargain:
    """The contact's standing bargain, under today's limit."""
    best = Bargain()
    for bargain in (await perks.wallet(db, run.contact_id, run.now)).bargains.values():
        best = best.raised(bargain, run.settings.max_discount_percent)
    return best


def striking(run: Run, asked: Bargain, valid_for: timedelta) -> Action:
    async def strike(tx: Scope) -> Outcome:
        limit = run.settings.max_discount_percent
        bargain = (await held(tx, run)).raised(asked, limit)
        if bargain == Bargain():
            return {"task": "haggle", "status": "refused", "data": {}}
        until = later(run.now, valid_for)
        await perks.strike(tx, run.contact_id, bargain, until)
        data = {"bargain": bargain_terms(bargain, limit), "valid_until": f"{until:%Y-%m-%d %H:%M}"}
        return {"task": "haggle", "status": "done", "data": data, "wording": "haggle.given"}

    return strike


def bargain_terms(bargain: Bargain, limit: Decimal) -> dict[str, Any]:
    """An amount is stated with the share that caps it, since the order that it will apply to is not known yet."""
    return {
        "percent_off": shown(bargain.percent) if bargain.percent else None,
        "up_to": shown(bargain.amount) if bargain.amount else None,
        "within_percent": shown(limit) if bargain.amount else None,
        "is_limit": bargain.percent == limit,
    }
