"""The dates of festivals. Those that follow the Chinese calendar are known from 2025 to 2050."""

from datetime import date, timedelta

FIRST_YEAR = 2025

# Month and day, a year at a time.
_NEW_YEAR = """0129 0217 0206 0126 0213 0203 0123 0211 0131 0219 0208 0128 0215
               0204 0124 0212 0201 0122 0210 0130 0217 0206 0126 0214 0202 0123"""
_QINGMING = """0404 0405 0405 0404 0404 0405 0405 0404 0404 0405 0405 0404 0404
               0405 0405 0404 0404 0404 0405 0404 0404 0404 0405 0404 0404 0404"""
_DRAGON_BOAT = """0531 0619 0609 0528 0616 0605 0624 0612 0601 0620 0610 0530 0618
                  0607 0527 0614 0603 0622 0611 0531 0619 0608 0529 0615 0604 0623"""
_QIXI = """0829 0819 0808 0826 0816 0805 0824 0812 0801 0820 0810 0828 0817
           0807 0826 0814 0803 0822 0811 0731 0819 0808 0827 0816 0805 0823"""
_MID_AUTUMN = """1006 0925 0915 1003 0922 0912 1001 0919 0908 0927 0916 1004 0924
                 0913 1002 0920 0910 0928 0917 1005 0925 0915 1004 0922 0911 0930"""

# The names of each festival: its dates, and the days to add to them.
FESTIVALS = {
    "除夕|大?年三十|(?:chinese|lunar) new year'?s eve": (_NEW_YEAR, -1),
    "春节|过年|(?:chinese|lunar) new year|spring festival": (_NEW_YEAR, 0),
    "元宵节?|lantern festival": (_NEW_YEAR, 14),
    "清明节?|qingming": (_QINGMING, 0),
    "端午节?|dragon boat festival": (_DRAGON_BOAT, 0),
    "七夕节?": (_QIXI, 0),
    "中秋节?|mid.autumn(?: festival)?": (_MID_AUTUMN, 0),
    "跨年|new year'?s eve": ("1231", 0),
    "元旦节?|new year(?:'?s(?: day)?)?": ("0101", 0),
    "情人节|valentine'?s(?: day)?": ("0214", 0),
    "(?:五一)?劳动节|五一节?|may day": ("0501", 0),
    "(?:六一)?儿童节|六一": ("0601", 0),
    "(?:十一)?国庆节?|十一|national day": ("1001", 0),
    "平安夜|christmas eve": ("1224", 0),
    "圣诞节?|christmas(?: day)?|xmas": ("1225", 0),
}


def festival_in(names: str, year: int) -> date:
    """Raises ValueError for a year outside the table."""
    table, offset = FESTIVALS[names]
    days = table.split()
    index = year - FIRST_YEAR if len(days) > 1 else 0
    if not 0 <= index < len(days):
        raise ValueError(f"the Chinese calendar for {year} is not known")
    return date(year, int(days[index][:2]), int(days[index][2:])) + timedelta(offset)
