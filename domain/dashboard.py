"""The dashboard's figures, from sums of facts. A fact is `<figure>:<key>`, such as `outcome:resolved`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from domain.errors import Invalid
from domain.money import ZERO, exact

LONGEST_DAYS = 366
USUAL_DAYS = 30
TOP_ENTRIES = 10
GOOD_SCORE = 0.8
OUTCOMES = ("resolved", "quiet", "unresolved", "handed_off")
AUTHORS = ("customer", "assistant", "staff")

_FILLER = r"(好的?|嗯+|哦|明白了?|知道了|收到|太好了|您|你|啦|了|哈|啊|ok(ay)?|great|perfect|got it|a lot|(so|very) much|[^[:alnum:]一-鿿?？])*"  # noqa: E501
_GRATEFUL = r"(谢谢|多谢|(非常|太)?感谢|谢啦|(问题)?(已经?)?解决了|thanks|thank you|thx|that (helps|helped|worked))"
THANKS = f"^{_FILLER}({_GRATEFUL}{_FILLER})+$"
"""A message that is thanks and nothing else, as PostgreSQL reads a pattern. 还没解决，谢谢 is not one."""

Sums = Mapping[str, Decimal]
Record = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Period:
    """Whole days on the tenant's clock, with both ends."""

    start: date
    end: date
    zone: ZoneInfo

    def __post_init__(self) -> None:
        if not 0 <= (self.end - self.start).days < LONGEST_DAYS:
            raise Invalid(f"from `start` to `end` must be between 1 and {LONGEST_DAYS} days")

    @property
    def days(self) -> list[date]:
        return [self.start + timedelta(n) for n in range((self.end - self.start).days + 1)]

    @property
    def moments(self) -> dict[str, datetime]:
        ends = {"since": self.start, "until": self.end + timedelta(1)}
        return {name: datetime.combine(day, time(), self.zone) for name, day in ends.items()}


def _of(sums: Sums, figure: str) -> dict[str, Decimal]:
    """Largest first."""
    found = ((fact.partition(":")[2], n) for fact, n in sums.items() if n and fact.startswith(f"{figure}:"))
    return dict(sorted(found, key=lambda pair: (-pair[1], pair[0])))


def _counts(sums: Sums, figure: str, keys: Sequence[str]) -> dict[str, int]:
    return {key: int(sums.get(f"{figure}:{key}", 0)) for key in keys}


def _ratio(part: Decimal | int, whole: Decimal | int) -> float | None:
    return round(float(part / whole), 4) if whole else None


def _cost(amount: Decimal) -> str:
    return f"{amount.normalize():f}"


def figures(sums: Sums) -> Record:
    outcomes, costs = _counts(sums, "outcome", OUTCOMES), _of(sums, "cost")
    total, tokens = sum(outcomes.values()), _of(sums, "tokens")
    return {
        "conversations": {"total": total, **outcomes},
        "resolution_rate": _ratio(outcomes["resolved"], total),
        "handoff_rate": _ratio(outcomes["handed_off"], total),
        "messages": _counts(sums, "messages", AUTHORS),
        "response_seconds": {
            who: _ratio(sums.get(f"waited:{who}", 0), sums.get(f"answers:{who}", 0)) for who in AUTHORS[1:]
        },
        "instances": _counts(sums, "instances", ("running", "paused", "completed", "terminated")),
        "channels": [{"name": name, "conversations": int(n)} for name, n in _of(sums, "channel").items()],
        "knowledge": [{"name": name, "answers": int(n)} for name, n in list(_of(sums, "entry").items())[:TOP_ENTRIES]],
        "cost": _cost(sum(costs.values(), ZERO)),
        "models": [
            {"name": name, "tokens": int(n), "cost": _cost(costs.get(name, ZERO))} for name, n in tokens.items()
        ],
    }


def daily(period: Period, sums: Mapping[date, Sums]) -> list[Record]:
    def one(day: date, own: Sums) -> Record:
        return {"day": day, **_counts(own, "outcome", OUTCOMES), "messages": int(sum(_of(own, "messages").values()))}

    return [one(day, sums.get(day, {})) for day in period.days]


def funnel(sums: Sums, workflow_id: object, stages: Sequence[str]) -> list[Record]:
    """A chat that has reached a stage has passed those before it. `facts` drill down to those chats."""
    facts = [f"stage:{workflow_id}:{stage}" for stage in stages]
    return [
        {"name": stage, "chats": int(sum(sums.get(fact, 0) for fact in facts[n:])), "facts": facts[n:]}
        for n, stage in enumerate(stages)
    ]


def revenue(period: Period, rows: Sequence[Record]) -> list[Record]:
    """One for each currency, the one with most orders first. A row is a total, or one day's, seller's or source's."""
    parts: dict[tuple[str, str], list[Record]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: -row["amount"]):
        parts[row["currency"], row["part"]].append(row)

    def one(total: Record) -> Record:
        currency = total["currency"]
        by_day = {row["day"]: row["amount"] for row in parts[currency, "day"]}
        return {
            "currency": currency,
            **_sold(total),
            "sellers": [
                {"id": row["seller_id"], "name": row["seller"], **_sold(row)} for row in parts[currency, "seller"]
            ],
            "sources": [{"name": row["source"], **_sold(row)} for row in parts[currency, "source"]],
            "days": [{"day": day, "amount": exact(by_day.get(day, ZERO))} for day in period.days],
        }

    totals = (row for row in rows if row["part"] == "total")
    return [one(total) for total in sorted(totals, key=lambda row: (-row["orders"], row["currency"]))]


def _sold(row: Record) -> Record:
    return {"amount": exact(row["amount"]), "orders": row["orders"]}


def lines(value: object, figure: str = "", of: tuple[str, ...] = ()) -> Iterator[tuple[object, ...]]:
    """A dashboard as rows of figure, what it is of, and value."""
    if isinstance(value, list):
        for item in value:
            yield from lines(item, figure, of)
    elif isinstance(value, dict):
        named = (*of, *(str(value[key] or "none") for key in ("currency", "day", "name") if key in value))
        for key, item in value.items():
            if key not in ("currency", "day", "name", "id", "facts"):
                yield from lines(item, f"{figure}.{key}".lstrip("."), named)
    else:
        yield figure, " / ".join(of), value
