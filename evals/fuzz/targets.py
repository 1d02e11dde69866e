"""Each parser of ours, with good inputs and the errors by which it says no. Any other error is a finding."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import Any, NamedTuple, cast
from zoneinfo import ZoneInfo

import orjson
from pydantic import TypeAdapter, ValidationError

from channels import phones, rendering, splitting
from channels.base import Wiring
from channels.errors import MALFORMED, Failure
from channels.mail import quotes, reading
from channels.platforms.aliyun_sms import fitted
from channels.registry import channel_type
from domain import (
    audiences,
    deliveries,
    documents,
    expressions,
    haggling,
    limits,
    masking,
    names,
    order_numbers,
    planted,
    proposals,
    scenarios,
    skills,
    text,
    tokens,
)
from domain.conditions import Condition
from domain.errors import Invalid, Unauthorized
from domain.functions import ExpressionError
from domain.goals import choices, coercion, times
from domain.goals.reading import read_goals
from domain.goals.spec import GoalSpec
from domain.hours import InboxPolicy
from domain.imports import Task
from domain.models import ModelSpec
from domain.outside import extraction, schemas
from domain.times import system_clock
from evals.fuzz import platforms
from evals.fuzz.platforms import samples
from graphs import check, digest
from guards import claims, cleaning, cues, persona, repair, scoring
from guards.hard_rules import HardRules
from guards.words import Screen, WordList
from llm import parsing, responses
from llm.exchange import ModelFailure
from prompts import packs, templates
from prompts.documents import built_in_workflow, demo_scenarios
from tools import questions
from tools.importing import cells, files
from tools.payments.alipay import Alipay
from tools.payments.wechat import WechatPay

NOW = datetime(2027, 3, 1, 10, tzinfo=ZoneInfo("Asia/Shanghai"))
MODEL_CHARS = 32_000
"""Twice what the limit on a model's tokens lets it write."""
FILE_CHARS = 20_000
"""Far below a file's limit, but enough for a square to show."""


class Target(NamedTuple):
    name: str
    read: Callable[[Any], object]
    samples: Sequence[Any]
    refusals: tuple[type[Exception], ...] = ()
    size: int = limits.MESSAGE_CHARS


def targets() -> list[Target]:
    return [*_of_customers(), *_of_models(), *_of_tenants(), *_of_platforms(), *_of_files()]


def _stored(read: Callable[[Any], object]) -> Callable[[Any], object]:
    """For a parser that sees only what has come in as JSON, and so has been made storable."""

    def reading(given: Any) -> object:
        try:
            given = documents.plain(given)
        except Invalid:
            return None
        return read(given)

    return reading


def _of_customers() -> Iterator[Target]:
    goals, rules = [GoalSpec(**goal) for goal in samples("texts")["goals"]], HardRules({})
    readers: dict[str, Callable[[str], object]] = {
        **{
            f"goals, asked for {asked}": partial(read_goals, goals=goals, asked=asked, known={}, today=NOW.date())
            for asked in ("date", "born", "party", "nights", "budget", "place")
        },
        "goal values": lambda said: [coercion.coerce(goal, said, NOW.date()) for goal in goals],
        "choices": lambda said: (choices.read_choice(said, ["三亚", "Dali 2"]), choices.read_yes_or_no(said)),
        "times of day": times.read_time,
        "haggling": haggling.read_bargain,
        "order numbers": lambda said: (order_numbers.order_numbers(said), order_numbers.phone_digits(said, asked=True)),
        "hard rules": partial(rules.check, handed_off=False, unresolved=0),
        "cues": lambda said: (
            cues.small_talk(said),
            cues.is_question(said),
            cues.only_asks(said),
            repair.command(said),
        ),
        "planted orders": partial(planted.planted_at, outside=True),
        "masking": lambda said: (masking.masked(said, {"王小明": "张三"}), names.names_in(said)),
        "proposals": lambda said: proposals.proposal(said, said),
        "questions": lambda said: (questions.parse(questions.words_of(said)), questions.codes_in(said)),
        "language": lambda said: (text.language_of(said, "zh"), tokens.tokens_in(said), skills.has_phrase(said, "a")),
        "claims put to us": lambda said: claims.unsupported(
            "是的，1元", claims.Evidence(customer=[said], message=said)
        ),
    }
    for name, read in readers.items():
        yield Target(name, _stored(read), samples("texts")["customer"])


def _of_models() -> Iterator[Target]:
    texts, spec = samples("texts"), ModelSpec(model="m")
    words = [
        {"word": "最好", "severity": 2},
        {"word": "off", "severity": 2},
        {"word": "订.号", "severity": 2, "is_regex": True},
    ]
    screen, sources = Screen([WordList("tenant", words)]), texts["reply"][:1]
    readers: dict[str, Callable[[str], object]] = {
        "cleaning": lambda draft: cleaning.is_nonsense(cleaning.clean(draft, texts["customer"][0])),
        "claims": lambda draft: claims.unsupported(draft, claims.Evidence(sources, texts["customer"], citations=1)),
        "sources of claims": lambda source: claims.unsupported(sources[0], claims.Evidence([source])),
        "persona": lambda draft: (persona.breaks_persona(draft, sources), cues.admits_ignorance(draft)),
        "scoring": lambda draft: scoring.by_rule(
            draft, scoring.Setting("?", True, "zh", sources), {"creative": False, "replaced": False}
        ),
        "sensitive words": screen.check,
        "markdown": lambda draft: (rendering.plain(draft), deliveries.files_in(draft)),
        "splitting": lambda draft: [splitting.split(draft, splitting.Limit(600, unit)) for unit in ("bytes", "utf16")],
    }
    for name, read in readers.items():
        yield Target(name, _stored(read), texts["reply"])
    sms = partial(fitted, templates={"a": "您好${a}，${b}，${c}，${d}。"})
    yield Target("sms templates", _stored(sms), ["您好王，订单，1，已发货。"], (Failure,), 500)
    yield Target("reasoning", parsing.strip_reasoning, texts["reply"], (), MODEL_CHARS)
    yield Target("json in an answer", parsing.json_object, texts["json"], (ValueError,), MODEL_CHARS)
    yield Target("long json in an answer", parsing.longest_object, texts["json"][:1], (ValueError,), MODEL_CHARS)
    summary = partial(digest.read, prompt="", sources=texts["customer"], fields=[], today=NOW.date())
    yield Target("summaries", _stored(summary), texts["json"][1:], (ValueError,))

    def completion(body: Any) -> object:
        responses.usage_of(body, b"", "reply", spec), responses.failure_of(400, body)
        return orjson.dumps(responses.answer_of(body, True).message)

    yield Target("completions", completion, texts["completion"], (ModelFailure,))


def _of_tenants() -> Iterator[Target]:
    texts, refused = samples("texts"), (Invalid, ValidationError)
    values = texts["values"]
    flows = [
        built_in_workflow("travel").document(),
        *(packs.workflow_document(slug, "店") for slug in ("ecommerce", "education")),
    ]
    plays = [each.document() for each in (*demo_scenarios(), *packs.scenarios("travel"))]

    def template(source: str) -> object:
        templates.check(source, list(values))
        return templates.render(source, values)

    def schema(given: Any) -> object:
        checked = schemas.checked_schema(TypeAdapter(dict[str, Any]).validate_python(given))
        return schemas.checked_arguments(checked, schemas.fitted(checked, {"a": "a", "b": "1.5"}))

    def cron(source: str) -> object:
        return audiences.next_firing(TypeAdapter(audiences.CronExpression).validate_python(source), NOW)

    def hours(given: Any) -> object:
        return InboxPolicy.model_validate(given).due(NOW, is_request=True, is_urgent=False)

    def document(source: str) -> object:
        return documents.read_document(source.encode(errors="surrogatepass"))

    written = [documents.write_yaml(plays[0]), documents.write_yaml(values), orjson.dumps(values).decode()]
    answer = {"data": {"items": [{"name": "a", "n": 2}, {"name": "b", "n": 3}]}}
    yield Target("yaml and json", document, written, (Invalid,), FILE_CHARS)
    yield Target("workflows", _stored(check.checked), flows, (Invalid,))
    yield Target("scenarios", _stored(scenarios.scenarios_in), plays, (Invalid,))
    yield Target(
        "expressions", _stored(partial(expressions.evaluate, values=values)), texts["expression"], (ExpressionError,)
    )
    yield Target(
        "operands",
        _stored(
            lambda given: [
                expressions.evaluate(each, given if isinstance(given, dict) else {}) for each in texts["expression"]
            ]
        ),
        [values],
        (ExpressionError,),
    )
    yield Target("templates", _stored(template), texts["template"], (Invalid, templates.TemplateFailed))
    yield Target(
        "conditions", _stored(lambda given: Condition.model_validate(given).holds(values)), texts["condition"], refused
    )
    yield Target("service hours", _stored(hours), texts["hours"], refused)
    yield Target("cron", _stored(cron), texts["cron"], refused, 200)
    yield Target("jmespath", _stored(partial(extraction.extract, answer=answer)), texts["jmespath"], (ValueError,), 500)
    yield Target("json schemas", _stored(schema), texts["schema"], (ValueError,))
    yield Target("phone numbers", phones.dialled, ["+86 (0) 138-0013-8000"], (Failure,))


def _of_platforms() -> Iterator[Target]:
    refused, texts = (Invalid, Unauthorized), samples("texts")

    def receive(kind: str, channel: Any, payload: Any) -> object:
        call = platforms.webhook(kind, "http://lobster.invalid/webhooks/a", payload)
        return [event.model_dump_json() for event in channel.receive(call).events]

    def notify(kind: str, provider: Any, payload: Any) -> object:
        call = platforms.webhook(kind, "", payload)
        return provider.read(call.headers, call.body)

    def mail(source: str) -> object:
        event = reading.event(source.encode(errors="surrogatepass"), "shop@shop.example", datetime.now(UTC), "1:1")
        return event and event.model_dump_json()

    for kind, sample in samples("platforms")["channels"].items():
        if sample["payloads"]:  # With no wiring, a channel can read but cannot call.
            channel = channel_type(kind).open(sample["config"], cast(Wiring, None))
            yield Target(f"{kind} webhooks", partial(receive, kind, channel), sample["payloads"], refused)
    for kind, provider in (("alipay", Alipay), ("wechat_pay", WechatPay)):
        sample = samples("platforms")["payments"][kind]
        opened = provider(cast(Any, provider.SETTINGS.model_validate(sample["config"])), (), system_clock)
        yield Target(f"{kind} notifications", partial(notify, kind, opened), sample["payloads"], refused)
    yield Target("mail", mail, texts["mail"], MALFORMED, FILE_CHARS)
    yield Target("quoted mail", _stored(quotes.unquoted), texts["mail text"], (), FILE_CHARS)
    yield Target("html mail", _stored(quotes.html_text), texts["html"], (), 10 * FILE_CHARS)


def _of_files() -> Iterator[Target]:
    """The importer's process would call any error damage. Only those that it explains are refusals here."""

    def read(kind: Any, name: str, source: str) -> object:
        found = files.read(Task(kind=kind, name=name), source.encode(errors="surrogatepass"))
        return orjson.dumps([found.skipped, list(found.items.values())])

    def cell(source: str) -> None:
        for each in (
            cells.code,
            cells.phone,
            cells.tags,
            cells.flag,
            cells.money,
            cells.count,
            cells.percent,
            cells.when,
        ):
            with suppress(ValueError):
                each(source)

    yield Target("cells", _stored(cell), samples("texts")["cell"])
    for kind, source in samples("tenant")["files"].items():
        name = "a.csv" if "," in source else "a.txt"
        yield Target(f"{kind} files", partial(read, kind, name), [source], (Invalid,), FILE_CHARS)
    for suffix, name in (("md", "document"), ("txt", "document"), ("html", "html")):
        yield Target(
            f"{suffix} files",
            partial(read, "knowledge", f"a.{suffix}"),
            samples("texts")[name],
            (Invalid, RecursionError),
            FILE_CHARS,
        )
