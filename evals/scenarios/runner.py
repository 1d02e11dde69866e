"""One scenario, step by step."""

import logging
from dataclasses import replace
from difflib import get_close_matches

from domain.errors import Conflict, Invalid, LobsterError, Unavailable
from domain.planted import texts_in
from domain.scenarios import Exchange, Played, Result, Scenario, Seen, Step, unmet
from domain.workflow import Workflow
from evals.scenarios.customer import Customer
from evals.scenarios.stage import Stage, open_stage
from graphs.services import Services
from graphs.snapshot import Snapshot
from llm.gateway import ModelFailure

log = logging.getLogger(__name__)

NO_MODEL = "a simulated customer needs a model for the scene `learn`, and there is none or the month's tokens are spent"
NO_CUSTOMER = "the model of the scene `learn` cannot play a customer: it answered, but with nothing for one to say"


class _NoCustomer(Exception):
    """The workflow was never put to the test, so this says nothing of it."""


async def play(services: Services, tenant: Snapshot, scenario: Scenario, workflow: Workflow | None = None) -> Result:
    """Every step is played, whatever has failed before it.

    A checked `workflow` is played in place of the scenario's assistant, and need not be published. To try other
    prompts or settings, pass a changed copy of the snapshot.
    """
    workflow = workflow or tenant.assistant(scenario.assistant).workflow
    _require_spelling(scenario, workflow)
    chain = (await services.chains(tenant)).get(("learn", "standard"), ())
    if scenario.is_simulated and not chain:
        return Result(scenario.name, [], [], skipped=NO_MODEL)
    async with open_stage(services, tenant, workflow, scenario.setup, scenario.start) as stage:
        customer = Customer(services.gateway, chain, tenant, stage)
        played: list[Played] = []
        try:
            for step in scenario.steps:
                played.append(await _played(stage, customer, step, [each for p in played for each in p.exchanges]))
        except _NoCustomer:
            if not any(each.failures for each in played):
                return Result(scenario.name, [], stage.usage, skipped=NO_CUSTOMER)
        return Result(scenario.name, played, stage.usage)


async def attempt(services: Services, tenant: Snapshot, scenario: Scenario, workflow: Workflow | None = None) -> Result:
    """As `play`, but a scenario that cannot be played fails with the cause, and so holds up no other."""
    try:
        return await play(services, tenant, scenario, workflow)
    except Unavailable:
        raise
    except LobsterError as error:
        return Result(scenario.name, [], [], error=str(error))
    except Exception:
        log.exception("A scenario of tenant %s could not be played", tenant.id)
        return Result(scenario.name, [], [], error="something failed inside Lobster; the log has the cause")


def _require_spelling(scenario: Scenario, workflow: Workflow) -> None:
    """What is misspelt never runs and is never known, so expecting that would always pass.

    A name that is like none of the workflow's is let be: it may be in another version.
    """
    tools = {tool for worker in workflow.workers for tool in worker.tools}
    tasks = tools | {node.id for node in workflow.nodes} | {task.name for task in workflow.side_tasks}
    goals, document = {goal.name for goal in workflow.goals}, set(texts_in(workflow.document()))
    for n, step in enumerate(scenario.steps, 1):
        unknown = [name for name, value in step.expected.goals.items() if value is None]
        for given, known in ((step.expected.no_tools, tasks), (unknown, goals)):
            for name in given:
                if name not in known | document and (like := get_close_matches(name, known, 1, cutoff=0.85)):
                    raise Invalid(f"step {n}: the workflow has no `{name}`; it has `{like[0]}`")


async def _played(stage: Stage, customer: Customer, step: Step, earlier: list[Exchange]) -> Played:
    exchanges: list[Exchange] = []
    reached = None
    try:
        if step.simulate:
            reached = await customer.converse(step.simulate, earlier, exchanges)
        else:
            exchanges.append(Exchange(step.say, await _do(stage, step)))
    except Conflict as error:  # Such as shipping an order that an earlier step failed to make.
        problem = str(error)
    except ModelFailure as failure:
        if failure.cause == "nonsense" and not exchanges:
            raise _NoCustomer from failure
        problem = f"the model that plays the customer failed: {failure}"
    else:
        seen = replace(_whole(exchanges, await stage.settle()), reached=reached)
        return Played(step, seen, unmet(step.expected, seen, stage.brand), exchanges)
    return Played(step, await stage.settle(), [problem], exchanges)


def _whole(exchanges: list[Exchange], standing: Seen) -> Seen:
    replies = [reply for each in exchanges for reply in each.seen.replies]
    outcomes = [outcome for each in exchanges for outcome in each.seen.outcomes]
    return replace(standing, replies=replies, outcomes=outcomes)


async def _do(stage: Stage, step: Step) -> Seen:
    if step.say:
        return await stage.say(step.say)
    if step.begin:
        return await stage.begin()
    if step.wait:
        return await stage.wait(step.wait)
    if step.event:
        return await stage.send({"name": step.event.name, "data": step.event.data})
    return await (stage.act_on_order(step.order) if step.order else stage.hand_back())
