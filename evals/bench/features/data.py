"""Seeded, varied material. Its words are made up, and some are far commoner than others, as in real text."""

import csv
import io
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from storage.database import Row

QUESTION, ANSWER = "出差住宿标准是多少？", "500"
"""From the demo's knowledge, which every trial's tenant has."""

_COMMON = (
    "春夏秋冬山水云风花草茶米竹石金银红蓝青白东南西北江湖海城乡园林松梅兰菊桃杏星月晨光清香甘醇雅素锦绣瓷木棉麻丝玉"
)
_WORDS = [one + other for one in _COMMON for other in _COMMON if one != other]
Random(0).shuffle(_WORDS)


def as_csv(rows: Iterable[Sequence[Any]]) -> bytes:
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue().encode()


class Data:
    def __init__(self) -> None:
        self.dice = Random(0)

    def words(self, count: int) -> str:
        return "".join(_WORDS[int(len(_WORDS) ** self.dice.random()) - 1] for _ in range(count))

    def names(self, count: int, words: int = 3) -> list[str]:
        found: dict[str, None] = {}
        while len(found) < count:
            found["".join(self.dice.sample(_WORDS, words))] = None
        return list(found)

    def prose(self, sentences: int) -> str:
        return "".join(f"{self.words(4)}，{self.words(self.dice.randint(2, 7))}。" for _ in range(sentences))

    def entries(self, count: int) -> list[Row]:
        """Each states a price."""
        return [
            {"title": f"{name}？", "text": f"{self.prose(2)}每份 {self.dice.randrange(100, 9_000)} 元。"}
            for name in self.names(count, 4)
        ]

    def products(self, count: int) -> list[Row]:
        return [
            {
                "sku": f"P{n}",
                "name": f"{name}{self.dice.choice(('礼盒', '套装', '茶具', '摆件'))}",
                "description": self.prose(3),
                "variants": [{"code": "one", "prices": {"adult": str(self.dice.randrange(100, 999))}, "stock": 50}],
            }
            for n, name in enumerate(self.names(count))
        ]

    def contacts(self, count: int) -> list[Row]:
        tags = self.names(20, 1)
        return [
            {"id": f"c{n}", "name": self.words(2), "phone": f"139{n:08}", "tags": self.dice.sample(tags, 2)}
            for n in range(count)
        ]

    def skill(self) -> Row:
        return {"summary": self.prose(1), "text": self.prose(20), "cues": self.names(5, 2)}
