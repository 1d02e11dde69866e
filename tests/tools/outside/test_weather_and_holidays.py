from datetime import date

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from pydantic import ValidationError

from domain.outside.weather import WeatherProvider
from tests.outside import HOSTS, SECRET, amap, qweather, site
from tools.outside.holidays import holiday_on
from tools.outside.http import Unanswered
from tools.outside.weather import look_up

KEY = Ed25519PrivateKey.generate()
PEM = KEY.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()
SIGNED = {"provider": "qweather", "key": PEM, "project_id": "project", "key_id": "kid"}


async def weather(double, fields, city="杭州"):
    async with site(double) as provider:
        return await look_up(WeatherProvider(base_url=provider.url, **fields), city, "zh", HOSTS)


@pytest.mark.parametrize(
    ("double", "fields"),
    [
        (amap, {"provider": "amap", "key": SECRET}),
        (qweather(), {"provider": "qweather", "key": SECRET}),
        (qweather(KEY.public_key()), SIGNED),
    ],
)
async def test_every_provider_gives_the_same_shape(double, fields):
    assert await weather(double, fields) == {"city": "杭州市", "text": "小雨", "temperature": 6, "high": 9, "low": -2}


@pytest.mark.parametrize(
    ("double", "fields", "city", "cause"),
    [
        (amap, {"provider": "amap", "key": "wrong"}, "杭州", "infocode 10001"),
        (amap, {"provider": "amap", "key": SECRET}, "杭州&key=1", "no weather for this city"),
        (qweather(Ed25519PrivateKey.generate().public_key()), SIGNED, "杭州", "HTTP 401"),
        (429, SIGNED, "杭州", "HTTP 429"),
        ([1], SIGNED, "杭州", "no weather for this city"),
    ],
)
async def test_a_failure_names_its_cause(double, fields, city, cause):
    with pytest.raises(Unanswered, match=cause):
        await weather(double, fields, city)


@pytest.mark.parametrize(("change", "cause"), [({"key": "text"}, "Ed25519"), ({"base_url": None}, "needs base_url")])
def test_incomplete_credentials_are_refused(change, cause):
    with pytest.raises(ValidationError, match=cause):
        WeatherProvider(**SIGNED | {"base_url": "https://a.example"} | change)


@pytest.mark.parametrize(
    ("day", "zh", "day_off"),
    [
        (date(2026, 2, 17), "春节", True),
        (date(2026, 2, 14), "情人节", False),  # A Saturday that is worked.
        (date(2026, 10, 2), None, True),
        (date(2026, 3, 10), None, False),
        (date(2027, 2, 12), None, True),
        (date(2027, 1, 31), None, False),
    ],
)
def test_a_festival_and_a_day_off_are_separate_things(day, zh, day_off):
    assert (holiday_on(day)["zh"], holiday_on(day)["day_off"]) == (zh, day_off)


def test_days_off_are_unknown_in_a_year_not_yet_announced_and_festivals_are_not():
    assert holiday_on(date(2044, 1, 30)) == {"zh": "春节", "en": "Spring Festival", "day_off": None}
    assert holiday_on(date(2099, 10, 1))["en"] == "National Day"
