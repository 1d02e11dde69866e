"""`lobster eval`: which scenarios, on which tenant, and what is said of them."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar
from uuid import uuid4

import langsmith
from langsmith.schemas import Example
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from domain.documents import read_document
from domain.errors import Invalid, NotFound, Unavailable
from domain.evaluations import Groups, Record, record_of, score_of, verdict
from domain.packs import Form
from domain.scenarios import scenarios_in
from domain.text import CONTROLS
from evals import experiments
from evals.experiments import Case
from evals.report import report
from evals.scenarios import attempt
from graphs import publishing
from graphs.check import checked
from graphs.services import Services
from graphs.snapshot import Snapshot
from prompts import packs
from prompts.documents import demo, demo_scenarios
from server.bootstrap import bootstrap
from server.database import database
from server.lifecycle import open_engine
from server.provision import create_tenant, demo_tenant
from server.settings import Settings
from server.tracing import client_of
from storage import scenarios, tenants

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Options:
    files: Sequence[Path]
    tenant: str | None
    workflow: Path | None
    repeats: int
    rules_only: bool
    report: Path
    dataset: str | None
    push: str | None
    upload: bool


def evaluate(settings: Settings, options: Options) -> bool:
    _require_sense(settings, options)
    cases = [Case(scenario=each) for file in options.files for each in _read(file, scenarios_in)]
    if repeated := [key for key, times in Counter(case.key for case in cases).items() if times > 1]:
        raise Invalid(f"two files have a scenario of `{repeated[0][1]}` named `{repeated[0][2]}`")
    document = _read(options.workflow, _workflow_document) if options.workflow else None
    lost: list[Exception] = []
    client = client_of(settings, lost.append) if options.dataset or options.push else None
    # Turns are uploaded with their experiment or not at all, whatever is set up for live ones.
    langsmith.configure(enabled=False)
    with experiments.named_errors():
        examples = (
            experiments.pull(client, options.dataset)
            if client and options.dataset
            else experiments.local_examples(cases)
        )
        with _place(settings, options) as here, database(here) as url:
            has_passed = asyncio.run(_evaluate(here, url, options, document, client, examples))
        if client:
            client.flush()
    if lost:
        raise Unavailable("LangSmith did not take all of the experiment; the report is whole")
    return has_passed


def _require_sense(settings: Settings, options: Options) -> None:
    if options.dataset and (options.files or options.push):
        raise Invalid("--dataset takes the place of files and of --push")
    if options.upload and not (options.dataset or options.push):
        raise Invalid("an experiment belongs to a dataset, so --upload needs --dataset NAME or --push NAME")
    if (options.dataset or options.push) and not settings.langsmith_api_key:
        raise Invalid("set LANGSMITH_API_KEY to use a LangSmith dataset")
    if options.report.is_dir() or not options.report.parent.is_dir():
        raise Invalid(f"--report: `{options.report}` must be a file in a folder that exists")
    if options.report.resolve() in [file.resolve() for file in (*options.files, options.workflow) if file]:
        raise Invalid(f"--report: `{options.report}` is one of the files to read")


def _read(file: Path, parse: Callable[[Any], T]) -> T:
    try:
        return parse(read_document(file.read_bytes()))
    except Invalid as error:
        raise Invalid(f"{file}: {error}") from None


def _workflow_document(document: Any) -> Any:
    return publishing.exported(checked(document))


@contextmanager
def _place(settings: Settings, options: Options) -> Iterator[Settings]:
    """With no tenant, a cluster of its own that is deleted afterwards, and none of the user's stores."""
    own: dict[str, Any] = {"langsmith_tracing": False, "redis_url": None}
    if options.rules_only:
        own |= {"model": None, "embedding_model": None}
    if options.tenant:
        yield settings.model_copy(update=own)
        return
    with TemporaryDirectory(prefix="lobster-eval-") as folder:
        yield settings.model_copy(update=own | {"data_dir": Path(folder), "database_url": None, "qdrant_url": None})


async def _evaluate(
    settings: Settings,
    url: str,
    options: Options,
    document: Any,
    client: langsmith.Client | None,
    examples: Sequence[Example],
) -> bool:
    async with open_engine(settings, url) as engine:
        services = engine.services
        own = await _tenant(services, options.tenant) if options.tenant else None
        if not (options.dataset or options.files):
            examples = experiments.local_examples(await _usual_cases(services, own))
        examples = _chosen(examples, document and document["slug"])
        if client and options.push:
            cases = [experiments.case_of(example) for example in examples]
            examples = await asyncio.to_thread(experiments.push, client, options.push, cases)
        wanted = {experiments.case_of(example).pack for example in examples}
        stages = {pack: own or await _fresh(services, pack) for pack in wanted}
        if options.rules_only:
            stages = {pack: replace(tenant, chains=dict.fromkeys(tenant.chains, ())) for pack, tenant in stages.items()}
        drafts = {
            pack: await publishing.approved(services.db.scope(tenant.id), document) if document else None
            for pack, tenant in stages.items()
        }
        names = {spec.model for tenant in stages.values() for chain in tenant.chains.values() for spec in chain}
        models = f"model: {', '.join(sorted(names))}" if names else "rules only"
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as progress:
            bar = progress.add_task("Playing", total=len(examples) * options.repeats)

            async def play(case: Case) -> Record:
                result = await attempt(services, stages[case.pack], case.scenario, drafts[case.pack])
                progress.advance(bar)
                return record_of(result)

            metadata = {"tenant": options.tenant, "models": sorted(names)}
            done = await experiments.run(examples, play, options.repeats, metadata, client if options.upload else None)
    groups = defaultdict[str, list[list[Record]]](list)
    for case, attempts in done.attempts:
        owner = options.tenant or ("pack" if case.pack else "demo")
        groups[f"{owner}: {case.scenario.assistant}"].append(attempts)
    total = score_of([attempts for _, attempts in done.attempts])
    print("\n".join(_lines(groups, total, models)).translate(CONTROLS))
    title = options.dataset or ", ".join(file.name for file in options.files) or options.tenant or "shipped scenarios"
    page = report(title, services.clock(), [models], groups)
    await asyncio.to_thread(options.report.write_text, page, "utf-8")
    print(f"Report: {options.report}", *([f"Experiment: {done.url}"] if done.url else []), sep="\n")
    return bool(total["passed"] and not total["failed"])


async def _usual_cases(services: Services, own: Snapshot | None) -> list[Case]:
    if own:
        return [Case(scenario=each) for each in (await scenarios.load(services.db.scope(own.id))).values()]
    of_packs = (Case(scenario=each, pack=slug) for slug in packs.SLUGS for each in packs.scenarios(slug))
    return [*(Case(scenario=each) for each in demo_scenarios()), *of_packs]


def _chosen(examples: Sequence[Example], slug: str | None) -> list[Example]:
    if chosen := [each for each in examples if slug in (None, experiments.case_of(each).scenario.assistant)]:
        return chosen
    raise Invalid(f"there is no scenario whose `assistant` is `{slug}`" if slug else "there is no scenario to play")


async def _tenant(services: Services, slug: str) -> Snapshot:
    if (tenant_id := await tenants.id_of(services.db, slug)) is None:
        raise NotFound(f"there is no tenant `{slug}`; `lobster init` makes one")
    return await services.snapshot(tenant_id)


async def _fresh(services: Services, pack: str | None) -> Snapshot:
    if pack is None:
        return await services.snapshot(await demo_tenant(services))
    if pack not in packs.SLUGS:
        raise Invalid(f"there is no pack `{pack}`; there are: {', '.join(packs.SLUGS)}")
    db, brand = services.db.scope(uuid4()), demo().name
    await create_tenant(db, pack, brand)
    await bootstrap(db, Form(industry=pack, brand=brand))
    return await services.snapshot(db.tenant_id)


def _lines(groups: Groups, total: dict[str, Any], models: str) -> Iterator[str]:
    for heading, played in groups.items():
        for attempts in played:
            statuses = [record["status"] for record in attempts]
            if (status := verdict(statuses)) != "passed":
                record = attempts[statuses.index(status)]
                times = f" ({statuses.count(status)} of {len(attempts)} attempts)" if len(attempts) > 1 else ""
                yield f"{status.upper()} {heading} · {record['name']}{times}"
                yield from (f"  {cause}" for cause in record["failures"] or [str(record["skipped"])])
    chances = "".join(f", pass^{k} {chance:.0%}" for k, chance in enumerate(total["pass_k"], 1))
    yield f"{total['passed']} passed, {total['failed']} failed, {total['skipped']} skipped{chances} ({models})"
