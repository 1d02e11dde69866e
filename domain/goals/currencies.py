"""The currencies that a message names its sums in."""

from domain.goals.words import NUMBER, says
from domain.text import fold

# Each way to name one, with all that it can mean. 元 and 块 are said of any currency.
_NAMES = {
    "人民币|rmb|cny|yuan": "CNY",
    "¥": "CNY JPY",
    r"\$|dollars?|bucks|刀": "USD HKD SGD AUD CAD NZD TWD",
    "美[元金]|usd": "USD",
    "€|欧元|euros?|eur": "EUR",
    "£|英镑|pounds|gbp": "GBP",
    "港[币元]|hkd": "HKD",
    "日[元币](?![旦宵])|yen|jpy": "JPY",
    "韩[元币]|krw": "KRW",
    "新?台币|twd": "TWD",
    "新币|新加坡元|sgd": "SGD",
    "澳[币元]|aud": "AUD",
    "加[币元]|cad": "CAD",
    "泰铢|baht|thb": "THB",
}


def currencies_in(text: str) -> list[frozenset[str]]:
    """For each currency that stands beside a number, the codes that it may be."""
    text = fold(text)
    return [
        frozenset(codes.split())
        for names, codes in _NAMES.items()
        if says(names, text)  # Far quicker than looking for numbers.
        and says(rf"(?:\b|(?![a-z]))(?:{names}) ?{NUMBER}|{NUMBER} ?[多块]?(?:us )?(?:{names})(?![a-z])", text)
    ]
