import asyncio
import json
from itertools import groupby, pairwise

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as HttpServer
from typer.testing import CliRunner

from evals.bench.__main__ import app
from evals.bench.conversations import conversation
from evals.bench.report import NOTE, compare
from evals.bench.rounds import Round, Series

ORDER, POLICY = "已发货，运单号 SF1024001。", "每晚 500 元。"


class Desk:
    """A LangGraph API server. `faults` holds what goes wrong, by the number of the run."""

    def __init__(self, name, log, key=None):
        self.name, self.log, self.key = name, log, key
        self.threads, self.heard, self.faults = [], [], {}
        routes = web.Application()
        routes.add_routes([web.post("/threads", self.open), web.post("/threads/{id}/runs/{mode}", self.run)])
        self.server = HttpServer(routes)

    async def open(self, request):
        if request.headers.get("x-api-key") != self.key:
            raise web.HTTPUnauthorized
        assert (await request.json())["metadata"] == {"contact_id": "demo"}
        self.threads.append([])
        return web.json_response({"thread_id": str(len(self.threads) - 1)})

    async def run(self, request):
        body, messages = await request.json(), self.threads[int(request.match_info["id"])]
        assert body["assistant_id"] == "support"
        text = body["input"]["messages"][0]["content"]
        self.log.append(self.name)
        self.heard.append(text)
        fault = self.faults.get(len(self.heard))
        if fault == "500":
            raise web.HTTPInternalServerError
        messages.append({"type": "human", "content": text})
        before = json.dumps({"messages": messages})
        if fault != "silent":
            messages.append({"type": "ai", "content": ORDER if "A-1024" in text else POLICY})
        if request.match_info["mode"] == "wait":
            return web.json_response({"messages": messages} | ({"__error__": "broke"} if fault == "error" else {}))
        assert body["stream_mode"] == ["values"]
        events = [("metadata", "{}"), ("values", before), ("values", json.dumps({"messages": messages}))]
        events.append(("error" if fault == "error" else "end", "{}"))
        return web.Response(text=": ping\r\n\r\n" + "".join(f"event: {e}\r\ndata: {d}\r\n\r\n" for e, d in events))


@pytest.fixture
async def desks():
    log = []
    lobster, peer = Desk("lobster", log, key="secret"), Desk("peer", log)
    async with lobster.server, peer.server:
        yield lobster, peer


async def bench(desks, *options, key="secret"):
    lobster, peer = (str(desk.server.make_url("/")) for desk in desks)
    arguments = ["--lobster", lobster, "--key", key, "--peer", peer, "--settle", "0", "--turns", "4", *options]
    return await asyncio.to_thread(CliRunner().invoke, app, list(map(str, arguments)))


async def test_both_servers_get_the_same_turns_in_alternating_order(desks, tmp_path):
    result = await bench(desks, "--conversations", 3, "--rounds", 3, "--json", tmp_path / "out.json")
    assert result.exit_code == 0
    assert NOTE in result.output
    lobster, peer = desks
    assert sorted(lobster.heard) == sorted(peer.heard)
    stretches = [(name, len(list(runs))) for name, runs in groupby(lobster.log)]
    assert stretches == [("lobster", 6), ("peer", 6), ("lobster", 12), ("peer", 24), ("lobster", 24), ("peer", 12)]
    figures = json.loads((tmp_path / "out.json").read_text())["modes"]["wait"]["peer"]
    assert (figures["right"], len(figures["by_round"])) == (36, 3)


async def test_both_modes_can_be_measured_in_one_run(desks):
    result = await bench(desks, "--conversations", 2, "--rounds", 1, "--mode", "both")
    assert result.exit_code == 0
    assert "runs/wait" in result.output
    assert "runs/stream" in result.output


@pytest.mark.parametrize("mode", ["wait", "stream"])
async def test_wrong_and_failed_turns_are_counted_and_fail_the_run(desks, tmp_path, mode):
    desks[1].faults = {2: "500", 4: "silent", 6: "error"}
    result = await bench(desks, "--conversations", 1, "--rounds", 1, "--mode", mode, "--json", tmp_path / "out.json")
    assert result.exit_code == 1
    assert "peer: HTTP 500" in result.output
    report = json.loads((tmp_path / "out.json").read_text())["modes"][mode]
    counts = {name: [report[name][count] for count in ("right", "wrong", "failed")] for name in ("lobster", "peer")}
    assert counts == {"lobster": [4, 0, 0], "peer": [2, 1, 2]}


async def test_a_server_that_cannot_answer_stops_the_run_with_the_cause(desks):
    result = await bench(desks, key="mistyped")
    assert result.exit_code == 1
    assert "lobster gave no right answer in the warm-up: HTTP 401" in result.output
    assert not desks[1].heard


def test_a_conversation_varies_its_wording_and_never_takes_the_last_answer_again():
    turns = conversation(5, 12)
    assert len({turn.text for turn in turns}) == 12
    assert all(first.accepts(ORDER) != second.accepts(ORDER) for first, second in pairwise(turns))
    assert not any(turn.accepts(ORDER + POLICY) for turn in turns if turn.accepts(POLICY))


def test_the_rate_is_the_median_of_rounds_and_ratios_above_one_favour_lobster():
    waits = [number / 1000 for number in range(1, 101)]
    lobster = Series(Round(9, [9]), [Round(seconds, waits) for seconds in (1, 10, 2)])
    peer = Series(Round(), [Round(4, [3 * wait for wait in waits])])
    comparison = compare({"lobster": lobster, "peer": peer})
    assert (comparison.lobster.by_round, comparison.lobster.turns_per_second) == ([100, 10, 50], 50)
    assert (comparison.lobster.wait_p50_ms, comparison.lobster.wait_p95_ms) == pytest.approx((50, 95))
    assert comparison.ratios == pytest.approx({"turns_per_second": 2, "wait_p50": 3, "wait_p95": 3})


def test_a_server_with_no_right_answer_has_no_ratio():
    comparison = compare(
        {"lobster": Series(Round(), [Round(1, [1])]), "peer": Series(Round(), [Round(1, wrong=["x"])])}
    )
    assert set(comparison.ratios.values()) == {None}
    assert not comparison.clean
