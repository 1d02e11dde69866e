"""Small changes to a good input, which get further into a reader than a random one does."""

import copy
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

NUMBERS = (0, -1, 1, 2, 0.5, -0.0, 1e-320, 1e15, 1e308, 2**15, 2**31 - 1, 2**31, 2**53, 2**63 - 1, -(2**63), 10**30)
WORDS = (
    *("", " ", "\n", "\r\n", "\0", "\ud800", "\u202e", "\u200b", "\ufeff", "İ", "ß", "ﷺ", "²", "①", "٣", "〇", "🦞"),
    *("%", "%s", "%(tenant)s", "_", "\\", "'", '"', "`", "..", "/", "*", "(", "[", "{", "{}", "{x}", "<", "&#0;", "$"),
    *("{{ x }}", "{{ 1/0 }}", "{% for a in x %}", "null", "NaN", "Infinity", "1e999999", "1E-999999", "-0", "0", "00"),
    *("9" * 12, "9" * 30, "9" * 400, "9" * 5000, "0.001", "1,,2", "1.2.3", "万", "亿" * 9, "零", "半", "负"),
    *("0001-01-01", "9999-12-31", "2027-02-30", "0000-00", "9999-12", "0001-01", "24:00", "23:59:60", "00:00+23:59"),
    *("0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "9999-12-31T23:59:59Z", "2027-01-01T00:00:00"),
    *("999999999d", "0s", "P9999Y", "0 0 30 2 *", "* * * * *", "UTC", "Asia", "00000000-0000-0000-0000-000000000000"),
)
# It does not compress, so it shows where a value is too long for an index.
_NOISE = "".join(map(chr, Random(0).choices(range(0x4E00, 0x9FA5), k=8000)))


def text(source: str, random: Random, others: Sequence[str] = ()) -> str:
    for _ in range(random.choice((1, 1, 2, 4))):
        start = random.randint(0, len(source))
        end = min(len(source), start + random.choice((0, 0, 1, 2, 5, 20)))
        other = random.choice(others or WORDS)
        at = random.randint(0, len(other))
        pieces = (random.choice(WORDS), other, other[at : at + 6], "", source[start:end] * random.choice((2, 9, 99)))
        source = source[:start] + random.choice(pieces) + source[end:]
    return source


def binary(source: bytes, random: Random) -> bytes:
    for _ in range(random.choice((1, 1, 2, 8))):
        start = random.randint(0, len(source))
        word = random.choice(WORDS).encode(errors="surrogatepass")
        piece = random.choice((random.randbytes(1), b"\xff" * 4, b"\0" * 4, word, b""))
        source = source[:start] + piece + source[start + random.choice((0, len(piece), len(piece), 9)) :]
    return source


def places(value: Any) -> Iterator[tuple[Any, Any]]:
    """Every container in a document, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def document(source: Any, random: Random) -> Any:
    top = [copy.deepcopy(source)]
    for _ in range(random.choice((1, 1, 1, 2, 3))):
        everywhere = list(places(top))
        holder, key = random.choice(everywhere[1:] or everywhere)
        other, other_key = random.choice(everywhere)
        match random.randrange(12):
            case 0 if holder is not top:
                del holder[key]
            case 1 if isinstance(holder, dict):
                holder[random.choice((*WORDS, str(other_key)))] = holder.pop(key)
            case 2:
                holder[key] = copy.deepcopy(other[other_key])
            case 3:
                holder[key] = random.choice((None, True, [], {}, [None], [holder[key]], *NUMBERS[:3], "", "x"))
            case _:
                holder[key] = _like(holder[key], random)
    return top[0]


def _like(value: Any, random: Random) -> Any:
    """An extreme of the same type, which passes a check of types."""
    match value:
        case bool():
            return not value
        case int() | float():
            return random.choice(NUMBERS)
        case str():
            long = _NOISE[: random.choice((64, 100, 200, 500, 1000, 2000, 8000))]
            return random.choice((random.choice(WORDS), random.choice(WORDS), text(value, random), long))
        case list():
            return copy.deepcopy(random.choice((value * 2, value[::-1], value[:1] * 30, [])))
    return random.choice((None, {}, *NUMBERS, *WORDS))
