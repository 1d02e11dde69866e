"""What a customer asks off the price, and how much of it the tenant's limit allows."""

from decimal import Decimal
from typing import Self

from pydantic import BaseModel, ConfigDict

from domain.goals.words import NUMBER, pattern, says
from domain.money import LARGEST, ZERO, rounded, share
from domain.numerals import value_of
from domain.text import fold

_TENTHS = r"(?<![\d.])(\d{1,2}(?:\.\d{1,2})?|[一二三四五六七八九](?:点?[一二三四五六七八九])?) ?折"
_HALF = r"半价|对折|[宜减少惠]一半|\bhalf (?:price|off)\b"
_PERCENT = rf"({NUMBER}) ?(?:%|个点|per ?cent\b)|百分之({NUMBER})"
_AMOUNT = (
    rf"(?:便宜|优惠|减免?|(?<![多至最])少收?|降|让|抹掉?|\bdiscount of |\b(?:knock|take) off )[我个 ]*[¥$€£]?({NUMBER})"
    rf"(?![个位人天点下])|({NUMBER}) ?(?:[a-z]+ )?(?:off|cheaper|less|discount)\b"
)
_VAGUE = r"便宜|优惠|折|[少降减让低]一?[点些]|太贵|\b(?:cheaper|discount|lower|better|expensive|too much)\b"


class Bargain(BaseModel):
    """The larger of a share and an amount. With neither, it is a request for whatever we can do."""

    model_config = ConfigDict(frozen=True)

    percent: Decimal = ZERO
    amount: Decimal = ZERO

    def saving(self, subtotal: Decimal, limit: Decimal) -> Decimal:
        return min(max(share(subtotal, self.percent), self.amount), share(subtotal, limit))

    def raised(self, asked: "Bargain", limit: Decimal, step: Decimal = ZERO) -> Self:
        """What stands after one more request. Requests replace each other and never add up."""
        wanted = asked.percent if asked.percent or asked.amount else self.percent + step
        percent = min(max(self.percent, wanted), limit)
        return type(self)(percent=percent, amount=max(self.amount, asked.amount) if percent < limit else ZERO)


def read_bargain(text: str) -> Bargain | None:
    """打八折, 便宜500, 10% off or just 便宜点. None when the text asks for no discount."""
    text = fold(text)
    if match := pattern(_TENTHS).search(text):
        tenths = value_of(match[1])
        return _percent(100 - (tenths * 10 if tenths <= 10 else tenths))
    if says(_HALF, text):
        return _percent(Decimal(50))
    if match := pattern(_PERCENT).search(text):
        return _percent(value_of(match[1] or match[2]))
    if match := pattern(_AMOUNT).search(text):
        return Bargain(amount=rounded(min(value_of(match[1] or match[2]), LARGEST)))
    return Bargain() if says(_VAGUE, text) else None


def _percent(percent: Decimal) -> Bargain:
    return Bargain(percent=rounded(min(percent, Decimal(100))))
