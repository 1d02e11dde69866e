"""One scenario, step by step."""

import logging
from dataclasses import replace

from domain.errors import Conflict, LobsterError, Unavailable
from domain.scenarios import Exchange, Played, Result, Scenario, Seen, Step, unmet
from domain.workflow import Workflow
from evals.scenarios.customer import Customer
from evals.scenarios.stage import Stage, open_stage
from graphs.services import Services
from graphs.snapshot import Snapshot
from llm.gateway import ModelFailure

log = logging.getLogger(__name__)

NO_MODEL = "a simulated customer needs a model for the scene `learn`, and there is none or the month's tokens are spent"


async def play(services: Services, tenant: Snapshot, scenario: Scenario, workflow: Workflow | None = None) -> Result:
    """Every step is played, whatever has failed before it.

    A checked `workflow` is played in place of the scenario's assistant, and need not be published. To try other
    prompts or settings, pass a changed copy of the snapshot.
    """
    workflow = workflow or tenant.assistant(scenario.assistant).workflow
    chain = (await services.chains(tenant)).get(("learn", "standard"), ())
    if scenario.is_simulated and not chain:
        return Result(scenario.name, [], [], skipped=NO_MODEL)
    async with open_stage(services, tenant, workflow, scenario.setup, scenario.start) as stage:
        customer = Customer(services.gateway, chain, tenant, stage)
        played: list[Played] = []
        for step in scenario.steps:
            played.append(await _played(stage, customer, step, [each for p in played for each in p.exchanges]))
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
