"""Times of day."""

from datetime import time

from domain.goals.words import NEGATION, SMALL, pattern, says
from domain.numerals import value_of
from domain.text import fold

_PERIOD = (
    r"凌晨|清晨|早上|早晨|上午|中午|下午|午后|傍晚|晚上|夜里|半夜|[今明][早晚]"
    r"|\b(?:morning|afternoon|evening|(?:to)?night)\b"
)
_MERIDIEM = r" ?(?P<meridiem>[ap])\.?m\b\.?"
_PAST = {"半": 30, "一刻": 15, "三刻": 45, "half past": 30, "quarter past": 15, "quarter to": -15}
# Nobody books an appointment for three in the morning without saying so.
_FIRST_MORNING_HOUR = 7

CLOCKS = (
    rf"(?<![\d:])(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d)?(?!\d)(?:{_MERIDIEM})?",
    rf"(?P<past>half past|quarter past|quarter to) (?P<hour>{SMALL})(?:{_MERIDIEM})?",
    rf"(?P<hour>{SMALL})(?:[. ](?P<minute>\d\d|thirty|fifteen))?(?:{_MERIDIEM}| o'?clock)",
    # 一点 is mostly "a little".
    rf"(?:(?<=[午上晨夜])|^|(?!一点(?![半钟整])))(?P<hour>{SMALL}) ?(?:点(?!儿|.万)|时(?![间候]))[钟整]?"
    rf"(?:(?P<past>半|[一三]刻)|零?(?P<minute>{SMALL})(?:分|(?![个位人大十])))?",
    rf"(?:\bat |^(?=.{{1,6}} in the ))(?P<hour>{SMALL})"
    r"(?![,.:]?\d| ?[ap]\.?m\b| (?!in the|on|to|this|next|please|or|if|is))",
)


def read_time(text: str) -> time | None:
    """The first time of day that the text gives and does not negate: 下午三点半, 3pm, 15:00."""
    text = fold(text).strip()
    for match in sorted((m for clock in CLOCKS for m in pattern(clock).finditer(text)), key=lambda m: m.start()):
        before, after = text[: match.start()][-20:], text[match.end() :][:20]
        if says(rf"(?:{NEGATION}) ?(?:{_PERIOD})?$", before) or says("^(?:不行|没空|[改换][成到为])", after):
            continue
        parts = {name: word for name, word in match.groupdict().items() if word}
        periods = pattern(_PERIOD).findall(before)[-1:] or pattern(_PERIOD).findall(after)[:1] or [""]
        hour = _on_24_hours(parts["hour"], parts.get("meridiem", periods[0]))
        minute = int(value_of(parts.get("minute", "0")))
        if hour > 24 or minute > 59:
            return None
        return time(*divmod((hour * 60 + minute + _PAST.get(parts.get("past", ""), 0)) % (24 * 60), 60))
    return time(12) if says(r"中午|\b(?:noon|midday)\b", text) else time(0) if says(r"\bmidnight\b", text) else None


def _on_24_hours(written: str, period: str) -> int:
    hour = int(value_of(written))
    if hour > 12 or hour == 0:
        return hour
    if says("[晚夜]|night", period):
        return hour % 12 if hour == 12 or hour < 5 else hour + 12
    if says("^p$|下午|午后|afternoon|evening", period):
        return hour % 12 + 12
    if period in ("a", "凌晨"):
        return hour % 12
    morning = written.startswith("0") or period not in ("", "中午")
    return hour if morning or hour >= _FIRST_MORNING_HOUR else hour + 12
