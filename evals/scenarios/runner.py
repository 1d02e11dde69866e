"""One scenario, step by step."""

from domain.errors import Conflict
from domain.scenarios import Played, Result, Scenario, Seen, Step, unmet
from domain.workflow import Workflow
from evals.scenarios.stage import Stage, open_stage
from graphs.services import Services
from graphs.snapshot import Snapshot


async def play(services: Services, tenant: Snapshot, scenario: Scenario, workflow: Workflow | None = None) -> Result:
    """Every step is played, whatever has failed before it.

    A checked `workflow` is played in place of the scenario's assistant, and need not be published. To try other
    prompts or settings, pass a changed copy of the snapshot.
    """
    workflow = workflow or tenant.assistant(scenario.assistant).workflow
    async with open_stage(services, tenant, workflow, scenario.setup, scenario.start) as stage:
        return Result(scenario.name, [await _played(stage, step) for step in scenario.steps], stage.usage)


async def _played(stage: Stage, step: Step) -> Played:
    try:
        seen = await _do(stage, step)
    except Conflict as error:  # Such as shipping an order that an earlier step failed to make.
        return Played(step, await stage.settle(), [str(error)])
    return Played(step, seen, unmet(step.expect, seen, stage.brand))


async def _do(stage: Stage, step: Step) -> Seen:
    if step.say:
        return await stage.say(step.say)
    if step.wait:
        return await stage.wait(step.wait)
    if step.event:
        return await stage.send({"name": step.event.name, "data": step.event.data})
    return await (stage.act_on_order(step.order) if step.order else stage.hand_back())
