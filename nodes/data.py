"""Nodes that fetch and compute."""

from collections.abc import Collection
from typing import Any

import orjson

from domain.expressions import evaluate
from domain.nodes.data import Code, ExternalApi, ExternalData, Fetches, SmartApi
from domain.outside.apis import Api
from domain.outside.schemas import checked_arguments, fitted
from domain.state import Outcome, State
from domain.values import as_moment
from nodes.visit import HandOff, Leave, Next, NodeFailed, Runners, Visit
from storage import integrations
from tools.outside import apis, holidays, weather
from tools.outside.calls import outcome
from tools.outside.http import Unanswered

MESSAGES_SHOWN = 10


async def external_api(node: ExternalApi, visit: Visit) -> Next:
    visit.set(node.save_as, None)
    api = (await registered(visit, [node.api]))[node.api]
    arguments = arguments_for(api, {name: visit.evaluate(source) for name, source in node.parameters.items()})
    made = await call(visit, node.api, api, arguments)
    return setback(visit, node.api, made) or _save(node, visit, made["data"]["result"])


async def smart_api(node: SmartApi, visit: Visit) -> Next:
    visit.set(node.save_as, None)
    listed = await registered(visit, node.among)

    def parse(choice: dict[str, Any]) -> tuple[str, dict[str, Any]] | tuple[()]:
        if (name := choice.get("api")) is None:
            return ()
        if not isinstance(name, str) or name not in listed:
            raise ValueError(f"api must be null or one of {', '.join(listed)}")
        return name, checked_arguments(listed[name].parameters, choice.get("parameters") or {})

    offered = [{"name": name, "description": a.description, "parameters": a.parameters} for name, a in listed.items()]
    aim = visit.render(node.prompt) if node.prompt else ""
    material = {
        "conversation": [{"from": m["type"], "text": m["content"]} for m in visit.messages[-MESSAGES_SHOWN:]],
        **{name: visit.values[name] for name in ("goals", "vars", "today")},
    }
    instructions = visit.phrase("outside.choose_api", aim=aim, apis=orjson.dumps(offered).decode())
    if not (choice := await visit.run.process(instructions, orjson.dumps(material).decode(), parse)):
        visit.detail["cause"] = "no model gave a valid choice" if choice is None else "no API fits"
        return Leave("no_fit")
    name, arguments = choice
    made = await call(visit, name, listed[name], arguments)
    # A turn that is run again gets the call that it made before, whatever the model picks now.
    return setback(visit, name, made) or _save(node, visit, {key: made["data"][key] for key in ("api", "result")})


async def external_data(node: ExternalData, visit: Visit) -> Next:
    visit.set(node.save_as, None)
    if node.city:
        try:
            found = await weather.for_run(visit.run, str(visit.evaluate(node.city) or ""))
        except Unanswered as error:
            raise NodeFailed(f"no weather: {error}") from None
    elif moment := (as_moment(visit.evaluate(node.date)) if node.date else visit.run.now):
        found = holidays.holiday_on(moment.date())
    else:
        raise NodeFailed(f"`{node.date}` is not a date such as 2027-10-01")
    visit.record(outcome(node.id, "done", result=found))
    return _save(node, visit, found)


async def code(node: Code, visit: Visit) -> Next:
    variables = dict(visit.flow["variables"])
    for assignment in node.set:
        variables[str(assignment.name)] = evaluate(assignment.value, visit.values | {"vars": variables})
    visit.flow["variables"].update(variables)
    return Leave()


async def registered(visit: Visit, names: Collection[str]) -> dict[str, Api]:
    """Those of the APIs that still exist, which is at least one."""
    if not (found := await integrations.load(visit.run.db, visit.run.cipher, Api, names)):
        raise NodeFailed(f"no API is registered as {' or '.join(names)}")
    return found


def arguments_for(api: Api, values: dict[str, Any]) -> dict[str, Any]:
    try:
        return checked_arguments(api.parameters, fitted(api.parameters, values))
    except ValueError as error:
        raise NodeFailed(f"the parameters do not fit the API: {error}") from None


async def call(visit: Visit, name: str, api: Api, arguments: dict[str, Any]) -> Outcome:
    visit.detail["api"] = name
    return visit.record(await apis.call(visit.run, name, api, arguments, visit.once_outside))


def setback(visit: Visit, name: str, made: Outcome) -> Next | None:
    """Where a call that did not succeed leads."""
    if error := made["data"].get("error"):
        visit.detail["cause"] = error
    match made["status"]:
        case "done":
            return None
        case "pending":
            for_staff: State = {**visit.state, "memory": {"language": visit.run.settings.language}}
            return HandOff(visit.run.say(for_staff, "reason.outside_unknown", api=name))
        case "not_found":
            return Leave("not_found")
    raise NodeFailed(f"the API {name} failed: {error}")


def _save(node: Fetches, visit: Visit, result: Any) -> Next:
    visit.set(node.save_as, result)
    if node.text:
        visit.say(visit.render(node.text))
    return Leave()


RUNNERS: Runners = {ExternalApi: external_api, SmartApi: smart_api, ExternalData: external_data, Code: code}
