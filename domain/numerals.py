"""Numbers as people write them, in folded text: digits, Chinese numerals and English words."""

import re
from decimal import Decimal
from functools import lru_cache

_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
ENGLISH = dict(zip(f"zero {_SMALL} eighteen nineteen {_TENS}".split(), [*range(20), *range(20, 100, 10)], strict=True))
HAN_DIGIT = "[一二两三四五六七八九]"

_SCALES = {"十": 10, "百": 100, "千": 1000, "万": 10_000, "k": 1000, "w": 10_000}
_SCALES |= {"hundred": 100, "thousand": 1000, "grand": 1000, "million": 1_000_000}
_TO_DIGITS = str.maketrans("零〇一二两三四五六七八九点", "001223456789.", ",")
# 三千五 is 3500, but 三千零五 is 3005.
_CLIPPED = re.compile(rf"[百千万kw](?:\d|{HAN_DIGIT})$")


@lru_cache(maxsize=4096)
def value_of(number: str) -> Decimal:
    """The value of 1,280.50, 1.2万, 5k, 三千五, 八五 or two hundred and fifty."""
    groups: list[Decimal] = []
    units, scale = Decimal(), 1
    for part in re.findall(r"\d+(?:\.\d+)?|[a-z]+|[十百千万]", number.translate(_TO_DIGITS)):
        if part in _SCALES:
            scale = _SCALES[part]
            while groups and groups[-1] < scale:
                units += groups.pop()
            groups.append((units or Decimal(1)) * scale)
            units = Decimal()
        else:
            units += Decimal(part) if part[0].isdigit() else ENGLISH.get(part, 0)
    return sum(groups, units * (scale // 10) if _CLIPPED.search(number) else units)
