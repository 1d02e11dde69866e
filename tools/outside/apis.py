"""Calling a registered API: its endpoints by priority, and never a change twice."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Any

from domain.documents import read_json
from domain.errors import Invalid
from domain.outside.apis import Api, Endpoint
from domain.outside.extraction import extract
from domain.state import Outcome
from domain.text import storable
from tools.base import Run, Situation, Tool
from tools.outside.calls import Once, Status, outcome, worker_tool
from tools.outside.http import Response, Unanswered, fetch

PREFIX = "api:"


async def call(run: Run, name: str, api: Api, arguments: dict[str, Any], once: Once) -> Outcome:
    """Call with arguments that have been checked. `pending` means that nobody knows whether it took effect."""
    if run.sandboxed:
        if api.sample is None:
            return outcome(name, "failed", api=name, error="a sandbox calls nothing, and the API has no sample")
        status, data = _read(api.sample, api.by_priority()[0], writes=api.writes)
        return _outcome(name, api, status, data)
    sending = partial(send, name, api, api.values(arguments, run.contact_id), run.allowed_hosts)
    return await (once(sending) if api.writes else sending(None))


async def send(name: str, api: Api, values: dict[str, Any], hosts: Collection[str], key: str | None) -> Outcome:
    """Try each endpoint until one answers. A change moves to a backup only if it certainly did not arrive."""
    tries: list[tuple[Status, str]] = []
    for endpoint in api.by_priority():
        try:
            request = endpoint.request(values, key)
        except ValueError as error:
            tries.append(("failed", str(error)))
            continue
        try:
            status, data = _answered(await fetch(request, hosts, follow=not api.writes), endpoint, writes=api.writes)
        except Unanswered as error:
            if api.writes and error.may_have_arrived:
                return _outcome(name, api, "pending", {"error": str(error)})
            tries.append(("failed", str(error)))
            continue
        if status == "done" or api.writes:
            return _outcome(name, api, status, data)
        tries.append((status, data["error"]))
    status = "not_found" if all(status == "not_found" for status, _ in tries) else "failed"
    return _outcome(name, api, status, {"error": "; then ".join(error for _, error in tries)})


def tool(name: str, api: Api) -> Tool[Any]:
    async def for_worker(situation: Situation, arguments: dict[str, Any], once: Once) -> Outcome:
        return await call(situation.run, name, api, arguments, once)

    return worker_tool(PREFIX + name, api.description, api.parameters, for_worker, writes=api.writes)


def _outcome(name: str, api: Api, status: Status, data: dict[str, Any]) -> Outcome:
    made = outcome(name, status, api=name, **data)
    return {**made, "acts": list(api.acts)} if status == "done" and api.acts else made


def _answered(response: Response, endpoint: Endpoint, *, writes: bool) -> tuple[Status, dict[str, Any]]:
    if not 200 <= response.status < 300:
        problem = {"error": f"it answered HTTP {response.status}"}
        if writes:
            # Only a 4xx is a refusal. A redirect or a 5xx can follow a change that was made.
            return "failed" if 400 <= response.status < 500 else "pending", problem
        return "not_found" if response.status == 404 else "failed", problem
    with suppress(Invalid):
        return _read(read_json(response.body or b"null"), endpoint, writes=writes)
    if endpoint.success or (endpoint.extract != "@" and not writes):
        return "pending" if writes else "failed", {"error": "its answer is not usable JSON"}
    return _read(storable(response.body.decode(errors="replace")), endpoint, writes=writes)


def _read(answer: Any, endpoint: Endpoint, *, writes: bool) -> tuple[Status, dict[str, Any]]:
    try:
        if endpoint.success and not extract(endpoint.success, answer):
            return "failed", {"error": f"`{endpoint.success}` is not true of its answer"}
    except ValueError as error:
        return "pending" if writes else "failed", {"error": str(error)}
    try:
        return "done", {"result": extract(endpoint.extract, answer)}
    except ValueError as error:
        # A change that was accepted has been made, whether or not its answer can be read.
        return "done" if writes else "failed", {"result": None, "error": str(error)}
