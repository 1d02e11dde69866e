"""What the benchmark's customers say, and what a right answer holds."""

from dataclasses import dataclass

TRACKING_NUMBER = "SF1024001"


@dataclass(frozen=True, slots=True)
class Turn:
    text: str
    expected: str
    forbidden: str | None = None

    def accepts(self, answer: str) -> bool:
        return self.expected in answer and not (self.forbidden and self.forbidden in answer)


_ORDER = (
    "订单 A-1024 到哪了？",
    "帮我查一下 A-1024 的物流",
    "A-1024 发货了吗",
    "请问订单A-1024的运单号是多少",
    "我想看看 A-1024 这个订单现在的状态",
    "A-1024 的快递单号发我一下",
)
_KNOWLEDGE = (
    "出差住宿标准是多少？",
    "请问公司的出差住宿标准",
    "我下周要出差，住宿标准是怎样的",
    "想了解一下出差住宿标准",
    "出差住宿标准每晚多少钱",
    "按规定，出差住宿标准是什么",
    "麻烦说一下出差的住宿标准",
)
_KINDS = (
    [Turn(text, TRACKING_NUMBER) for text in _ORDER],
    [Turn(text, "500", forbidden=TRACKING_NUMBER) for text in _KNOWLEDGE],
)


def conversation(number: int, turns: int) -> list[Turn]:
    """Order and knowledge turns alternate, so that an answer left over from the turn before is never right."""
    kinds = (_KINDS[(number + index) % 2] for index in range(turns))
    return [kind[(number // 2 + index // 2) % len(kind)] for index, kind in enumerate(kinds)]
