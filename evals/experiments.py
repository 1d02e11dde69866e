"""Scenarios as a LangSmith dataset, and playing them as an experiment, which is uploaded only when asked."""

import io
import warnings
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass
from typing import Any, cast
from uuid import UUID, uuid4

from langsmith import Client, aevaluate, tracing_context
from langsmith.schemas import Example, Run
from langsmith.utils import LangSmithAuthError, LangSmithError, LangSmithNotFoundError
from pydantic import BaseModel, ConfigDict, ValidationError

from domain.documents import findings, plain
from domain.errors import Invalid, NotFound, Unavailable
from domain.evaluations import Record, score
from domain.scenarios import Scenario

CONCURRENCY = 4


class Case(BaseModel):
    """The inputs of an example."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    scenario: Scenario
    pack: str | None = None
    """With no tenant of the user's, it is played on a fresh install of this pack, or else on the demo."""

    def inputs(self) -> dict[str, Any]:
        return {"scenario": self.scenario.document()} | ({"pack": self.pack} if self.pack else {})

    @property
    def key(self) -> tuple[str | None, str, str]:
        return self.pack, self.scenario.assistant, self.scenario.name


@dataclass(frozen=True, slots=True)
class Experiment:
    attempts: list[tuple[Case, list[Record]]]
    url: str | None


def case_of(example: Example) -> Case:
    try:
        return Case.model_validate(plain(example.inputs))
    except ValidationError as error:
        raise Invalid(f"the example {example.id} is not a scenario: {findings(error.errors())[0]}") from None


def local_examples(cases: Sequence[Case]) -> list[Example]:
    return [Example(id=uuid4(), inputs=case.inputs()) for case in cases]


@contextmanager
def named_errors() -> Iterator[None]:
    try:
        yield
    except LangSmithAuthError:  # Its message can quote part of the key.
        raise Invalid("LangSmith refused LANGSMITH_API_KEY") from None
    except LangSmithError as error:
        raise Unavailable(f"LangSmith failed: {str(error).splitlines()[0]}") from None


def pull(client: Client, dataset: str) -> list[Example]:
    try:
        return list(client.list_examples(dataset_name=dataset))
    except LangSmithNotFoundError:
        raise NotFound(f"LangSmith has no dataset `{dataset}`") from None


def push(client: Client, dataset: str, cases: Sequence[Case]) -> list[Example]:
    """The examples of these cases. One of the same name is brought up to date, and no other is touched."""
    if not client.has_dataset(dataset_name=dataset):
        client.create_dataset(dataset, description="Lobster scenarios")
    stored = {case_of(example).key: example for example in pull(client, dataset)}
    if new := [{"inputs": case.inputs()} for case in cases if case.key not in stored]:
        client.create_examples(dataset_name=dataset, examples=new)
    changed = [case for case in cases if case.key in stored and stored[case.key].inputs != case.inputs()]
    if changed:
        updates = [{"id": stored[case.key].id, "inputs": case.inputs()} for case in changed]
        client.update_examples(dataset_name=dataset, updates=updates)
    keys = {case.key for case in cases}
    return [example for example in pull(client, dataset) if case_of(example).key in keys]


async def run(
    examples: Sequence[Example],
    play: Callable[[Case], Awaitable[Record]],
    repeats: int,
    metadata: dict[str, Any],
    upload_to: Client | None,
) -> Experiment:
    stopped: list[Exception] = []

    async def scenario(inputs: dict[str, Any]) -> dict[str, Any]:
        # The SDK logs what a target raises and goes on, which would read as a result.
        if not stopped:
            try:
                with nullcontext() if upload_to else tracing_context(enabled=False, parent=False):
                    return dict(await play(Case.model_validate(plain(inputs))))
            except Exception as error:
                stopped.append(error)
        return {"status": "skipped", "skipped": "the evaluation was cut short", "steps": []}

    warnings.filterwarnings("ignore", "'upload_runs' parameter is in beta")
    with redirect_stdout(io.StringIO()):  # It announces an experiment even when there is none to look at.
        results = await aevaluate(
            scenario,
            data=examples,
            evaluators=[passed, steps_passed],
            summary_evaluators=[pass_k],
            metadata=metadata,
            experiment_prefix="lobster",
            max_concurrency=CONCURRENCY,
            num_repetitions=repeats,
            client=upload_to or _silent_client(),
            upload_runs=upload_to is not None,
            disable_evaluator_tracing=True,
        )
    if stopped:
        raise stopped[0]
    records: dict[UUID, list[Record]] = {example.id: [] for example in examples}
    async for row in results:
        records[row["example"].id].append(cast(Record, row["run"].outputs))
    url = await results.get_comparison_url() if upload_to else None
    return Experiment([(case_of(example), records[example.id]) for example in examples], url)


def _silent_client() -> Client:
    """`upload_runs=False` alone still asks the server for its version, and posts the runs of a graph."""
    return Client(api_key="none", info={}, tracing_sampling_rate=0, auto_batch_tracing=False)


def passed(outputs: dict[str, Any]) -> dict[str, Any]:
    """One that was skipped has no score, so it moves no average."""
    if outputs["skipped"]:
        return {"key": "passed", "score": None, "comment": f"Skipped: {outputs['skipped']}"}
    return {"key": "passed", "score": outputs["status"] == "passed", "comment": "\n".join(outputs["failures"])}


def steps_passed(outputs: dict[str, Any]) -> dict[str, Any]:
    steps = outputs["steps"]
    return {"key": "steps_passed", "score": sum(not s["failures"] for s in steps) / len(steps) if steps else None}


def pass_k(runs: Sequence[Run], examples: Sequence[Example]) -> Any:
    statuses = defaultdict[UUID, list[str]](list)
    for each, example in zip(runs, examples, strict=True):
        statuses[example.id].append(cast(Record, each.outputs)["status"])
    chances = score(list(statuses.values()))["pass_k"]
    return {"results": [{"key": f"pass^{k}", "score": chance} for k, chance in enumerate(chances, 1)]}
