"""Today's weather, from the provider that the tenant has configured."""

import logging
import time
from collections.abc import Collection
from typing import Any

from pydantic import BaseModel, Field
from yarl import URL

from domain.documents import read_json
from domain.errors import Invalid
from domain.outside.base import Request
from domain.outside.weather import WeatherProvider
from domain.state import Outcome
from domain.text import Language
from storage import integrations
from tools.base import Run, Situation, Tool
from tools.outside.http import Unanswered, fetch

log = logging.getLogger(__name__)

NAME = "get_weather"
STORED_AS = "default"
SECONDS = 4
CITY_CHARS = 100


async def forecast(run: Run, city: str) -> dict[str, Any] | None:
    """`city`, `text`, and `temperature`, `high` and `low` in whole °C. None when there is none to be had."""
    try:
        return await for_run(run, city)
    except Unanswered as error:
        log.info("Thread %s got no weather: %s", run.thread_id, error)
        return None


async def for_run(run: Run, city: str) -> dict[str, Any]:
    if run.sandboxed:
        raise Unanswered("a sandbox calls nothing outside")
    if not (found := await integrations.load(run.db, run.cipher, WeatherProvider, [STORED_AS])):
        raise Unanswered("no weather provider is configured")
    return await look_up(found[STORED_AS], city, run.settings.language, run.allowed_hosts)


async def look_up(provider: WeatherProvider, city: str, language: Language, hosts: Collection[str]) -> dict[str, Any]:
    if not 0 < len(city := city.strip()) <= CITY_CHARS:
        raise Unanswered(f"a city's name has 1 to {CITY_CHARS} characters")
    try:
        name, text, *degrees = await _PROVIDERS[provider.provider](provider, city, language, hosts)
        now, high, low = (round(float(value)) for value in degrees)
    except (Invalid, LookupError, TypeError, ValueError, OverflowError):
        raise Unanswered("the provider has no weather for this city") from None
    return {
        "city": str(name)[:CITY_CHARS],
        "text": str(text)[:CITY_CHARS],
        "temperature": now,
        "high": high,
        "low": low,
    }


async def _amap(provider: WeatherProvider, city: str, _language: Language, hosts: Collection[str]) -> tuple[Any, ...]:
    base, key = URL(provider.base_url or "https://restapi.amap.com"), {"key": provider.key.get_secret_value()}

    async def get(path: str, **query: str) -> Any:
        answer = await _json(Request("GET", base / path % query, SECONDS, secret_query=key), hosts)
        # AMap's errors come with HTTP 200.
        if answer["status"] != "1":
            raise Unanswered(f"AMap refused, with infocode {str(answer['infocode'])[:10]}")
        return answer

    code = (await get("v3/geocode/geo", address=city))["geocodes"][0]["adcode"]
    live = (await get("v3/weather/weatherInfo", city=code, extensions="base"))["lives"][0]
    today = (await get("v3/weather/weatherInfo", city=code, extensions="all"))["forecasts"][0]["casts"][0]
    return live["city"], live["weather"], live["temperature"], today["daytemp"], today["nighttemp"]


async def _qweather(
    provider: WeatherProvider, city: str, language: Language, hosts: Collection[str]
) -> tuple[Any, ...]:
    base, headers = URL(provider.base_url or ""), _qweather_credentials(provider)

    async def get(path: str, **query: str) -> Any:
        return await _json(Request("GET", base / path % {**query, "lang": language}, SECONDS, headers), hosts)

    place = (await get("geo/v2/city/lookup", location=city))["location"][0]
    point = f"{float(place['lat']):.2f}/{float(place['lon']):.2f}"
    now = await get(f"weather/v1/current/{point}")
    today = (await get(f"weather/v1/daily/{point}"))["days"][0]
    degrees = (now["temperature"], today["temperatureMax"], today["temperatureMin"])
    return place["name"], now["condition"]["text"], *(measure["value"] for measure in degrees)


def _qweather_credentials(provider: WeatherProvider) -> dict[str, str]:
    import jwt

    key = provider.key.get_secret_value()
    if not provider.key_id:
        return {"X-QW-Api-Key": key}
    # QWeather checks these against its own clock, so they are real time, set back a little.
    issued = int(time.time()) - 30
    claims = {"sub": provider.project_id, "iat": issued, "exp": issued + 300}
    return {"Authorization": f"Bearer {jwt.encode(claims, key, 'EdDSA', {'kid': provider.key_id, 'typ': None})}"}


async def _json(request: Request, hosts: Collection[str]) -> Any:
    # Never retried: QWeather suspends accounts that keep calling through a 429.
    response = await fetch(request, hosts)
    if response.status != 200:
        raise Unanswered(f"the provider answered HTTP {response.status}")
    return read_json(response.body)


_PROVIDERS = {"amap": _amap, "qweather": _qweather}


class Arguments(BaseModel):
    city: str = Field(min_length=1, max_length=CITY_CHARS)


async def _for_worker(situation: Situation, arguments: Arguments) -> Outcome:
    found = await forecast(situation.run, arguments.city)
    return {
        "task": NAME,
        "status": "done" if found else "failed",
        "data": {"weather": found},
        "wording": f"answer.{NAME}",
        "private": True,
    }


TOOL = Tool(name=NAME, schema=Arguments.model_json_schema(), parse=Arguments.model_validate, run=_for_worker)
