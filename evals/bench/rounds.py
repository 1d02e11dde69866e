"""Driving the same conversations through each server, in interleaved rounds."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

import aiohttp

from evals.bench.client import Mode, Server, TurnFailed, open_thread, say
from evals.bench.conversations import Turn, conversation

_WARM_UP_TURNS = 2
_TURN_TIMEOUT = 120


class NotReady(Exception):
    """A server gave no right answer in the warm-up, so there is nothing to measure."""


@dataclass(frozen=True)
class Plan:
    conversations: int
    turns: int
    rounds: int
    # Seconds before each round, so that one server's after-turn work does not run on the other's clock.
    settle: float


@dataclass
class Round:
    """Only a right answer has a wait, and counts toward the rate."""

    seconds: float = 0.0
    waits: list[float] = field(default_factory=list)
    wrong: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Series:
    warm_up: Round
    rounds: list[Round] = field(default_factory=list)


async def measure(servers: Sequence[Server], plan: Plan, mode: Mode) -> dict[str, Series]:
    """The order alternates from round to round, because a machine's speed drifts."""
    series = {}
    for server in servers:
        warm_up = await _round(server, plan.conversations, _WARM_UP_TURNS, mode)
        if not warm_up.waits:
            raise NotReady(f"{server.name} gave no right answer in the warm-up: {(warm_up.failed + warm_up.wrong)[0]}")
        series[server.name] = Series(warm_up)
    for number in range(plan.rounds):
        for server in reversed(servers) if number % 2 else servers:
            await asyncio.sleep(plan.settle)
            series[server.name].rounds.append(await _round(server, plan.conversations, plan.turns, mode))
    return series


async def _round(server: Server, conversations: int, turns: int, mode: Mode) -> Round:
    """All conversations at once, each on a new thread. Opening threads is on the clock but in no turn's wait."""
    result = Round()
    scripts = [conversation(number, turns) for number in range(conversations)]
    connector, timeout = aiohttp.TCPConnector(limit=0), aiohttp.ClientTimeout(total=_TURN_TIMEOUT)
    async with aiohttp.ClientSession(connector=connector, timeout=timeout) as session:
        started = time.perf_counter()
        await asyncio.gather(*(_converse(session, server, script, mode, result) for script in scripts))
        result.seconds = time.perf_counter() - started
    return result


async def _converse(
    session: aiohttp.ClientSession, server: Server, script: list[Turn], mode: Mode, result: Round
) -> None:
    try:
        thread = await open_thread(session, server)
    except TurnFailed as error:
        result.failed += [str(error)] * len(script)
        return
    for turn in script:
        started = time.perf_counter()
        try:
            answer = await say(session, server, thread, turn.text, mode)
        except TurnFailed as error:
            result.failed.append(str(error))
            continue
        if turn.accepts(answer):
            result.waits.append(time.perf_counter() - started)
        else:
            result.wrong.append(f"{turn.text} -> {answer}")
