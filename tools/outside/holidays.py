"""Festivals, and mainland China's days off."""

from datetime import date
from typing import Any

import holidays

from domain.goals.festivals import FESTIVALS, festival_in

# By a word that the table of dates knows each one by.
_NAMES = {
    "除夕": ("除夕", "Chinese New Year's Eve"),
    "春节": ("春节", "Spring Festival"),
    "元宵": ("元宵节", "Lantern Festival"),
    "清明": ("清明节", "Qingming Festival"),
    "端午": ("端午节", "Dragon Boat Festival"),
    "七夕": ("七夕节", "Qixi Festival"),
    "中秋": ("中秋节", "Mid-Autumn Festival"),
    "元旦": ("元旦", "New Year's Day"),
    "情人": ("情人节", "Valentine's Day"),
    "劳动": ("劳动节", "Labour Day"),
    "儿童": ("儿童节", "Children's Day"),
    "国庆": ("国庆节", "National Day"),
    "圣诞": ("圣诞节", "Christmas Day"),
}


def holiday_on(day: date) -> dict[str, Any]:
    """`zh` and `en` name the festival that falls on the day, or are None."""
    zh, en = next((names for word, names in _NAMES.items() if _falls_on(word, day)), (None, None))
    return {"zh": zh, "en": en, "day_off": _is_day_off(day)}


def _is_day_off(day: date) -> bool | None:
    """None for a year whose notice the library lacks: the State Council moves working days one year at a time."""
    calendar = holidays.country_holidays("CN")
    return not calendar.is_working_day(day) if day.year in calendar.special_public_holidays else None


def _falls_on(word: str, day: date) -> bool:
    festival = next(names for names in FESTIVALS if word in names)
    try:
        return festival_in(festival, day.year) == day
    except ValueError:
        return False
