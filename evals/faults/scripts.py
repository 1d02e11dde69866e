"""What each customer says and does."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from domain.merchants import ProviderName
from evals.bench.conversations import Turn, conversation

Style = Literal["wait", "stream", "burst"]
"""A burst sends every message before it waits for any answer."""
Notification = Literal["once", "repeated", "lost", "struck"]
"""What becomes of a provider's word that a trade is paid. One that is `struck` is sent as a fault strikes."""

YES, QUOTED = "确认", "请您核对"
PARTY = 2
TOTAL_FEN = 536_000
_REFUNDS_FEN = (0, 0, 0, 0, 0, 0, TOTAL_FEN, 10_000, TOTAL_FEN, 10_000, TOTAL_FEN)
_CHANNELS = (None, "bridge", None, "telegram", None, "wechat_kf")
_NOTIFICATIONS: tuple[Notification, ...] = ("repeated", "struck", "lost", "once", "struck")

_SHIPPING = Turn("运费多少", "包邮")
# A stranger on a channel has no order to ask about.
_POLICIES = (Turn("出差住宿标准是多少？", "500"), _SHIPPING, Turn("怎么开发票", "税号"), Turn("包邮吗", "包邮"))
_REFUND = (Turn("我要退款", "T-"), Turn("退款的订单是 A-1024", "T-"), _SHIPPING)
_TRAVEL = (
    Turn("下个月出发，两个人", "预算"),
    Turn("预算五千", "桂林"),
    Turn("就订第一个", "5360"),
    Turn(YES, "5360"),
    _SHIPPING,
)
REMINDER, PAID, REFUNDED, PART_REFUNDED = "别忘了带伞", "已收到订单", "已退款", "退回"

REMINDING = {
    "slug": "reminding",
    "nodes": [
        {"id": "start", "type": "start"},
        {"id": "pause", "type": "wait", "duration": "2s", "purpose": "service"},
        {"id": "remind", "type": "message", "text": REMINDER},
    ],
    "edges": [{"from": "start", "to": "pause"}, {"from": "pause", "to": "remind"}],
}
"""Laid over the support desk, this speaks once more, by a timer."""


@dataclass(frozen=True, slots=True)
class Purchase:
    provider: ProviderName
    notification: Notification
    refund_fen: int


@dataclass(frozen=True, slots=True)
class Script:
    name: str
    turns: tuple[Turn, ...]
    style: Style
    assistant: str = "support"
    contact: str = "demo"
    tickets: int = 0
    purchase: Purchase | None = None
    later: tuple[str, ...] = ()
    """Words of each message that follows the last answer."""
    channel: str | None = None
    """None for a client of the API."""

    def message_id(self, index: int) -> str:
        return f"{self.name}-{index}"

    @property
    def may_merge(self) -> bool:
        return self.channel is not None and self.style == "burst"


def script(number: int) -> Script:
    """Every 24 in a row cover each kind of conversation on each channel, and through the API in each style.

    The other cycles have lengths that share no factor, so that they meet in every way.
    """
    serial, kind = divmod(number, 4)
    channel, style = _CHANNELS[serial % len(_CHANNELS)], get_args(Style)[serial % 3]
    name = f"{('questions', 'refund', 'reminder', 'travel')[kind]}-{number}-{channel or 'api'}"
    plain = Script(name, (), "wait" if channel else style, channel=channel)
    if kind == 0 and channel:
        return replace(plain, turns=_POLICIES, style="wait" if serial // len(_CHANNELS) % 2 else "burst")
    if kind == 0:
        return replace(plain, turns=tuple(conversation(serial, 4)))
    if kind == 1:
        return replace(plain, turns=_REFUND, tickets=1)
    if kind == 2:
        return replace(plain, turns=(_SHIPPING,), assistant="reminding", contact=name, later=(REMINDER,))
    purchase = Purchase(
        "alipay" if serial % 7 % 2 else "wechat_pay",
        _NOTIFICATIONS[serial % len(_NOTIFICATIONS)],
        _REFUNDS_FEN[serial % len(_REFUNDS_FEN)],
    )
    later = (PAID, *{0: (), TOTAL_FEN: (REFUNDED,)}.get(purchase.refund_fen, (PART_REFUNDED,)))
    # A yes that is sent before its question confirms nothing, so these customers always wait.
    style = "wait" if plain.style == "burst" else plain.style
    return replace(plain, turns=_TRAVEL, style=style, assistant="travel", contact=name, purchase=purchase, later=later)
