"""Every URL here leads to a server that the test started on 127.0.0.1, and so does every name."""

import gzip
import socket
import tracemalloc

import pytest
from aiohttp import web
from aiohttp.abc import AbstractResolver
from yarl import URL

from domain.outside.base import Request
from tests.outside import HOSTS, SECRET, drop, hang, redirect, refusing, site
from tools.outside.http import Unanswered, fetch


@pytest.fixture(autouse=True)
def every_name_is_loopback(monkeypatch):
    class Resolver(AbstractResolver):
        def __init__(self, **_):
            pass

        async def resolve(self, host, port=0, family=socket.AF_INET):
            found = {"hostname": host, "host": "127.0.0.1", "port": port, "family": socket.AF_INET, "proto": 0}
            return [found | {"flags": socket.AI_NUMERICHOST}]

        async def close(self):
            pass

    monkeypatch.setattr("aiohttp.connector.DefaultResolver", Resolver)


def request(url, method="GET", seconds=10):
    return Request(method, URL(url), seconds, {"X-Key": SECRET}, {"key": SECRET})


async def failure(*arguments):
    with pytest.raises(Unanswered) as caught:
        await fetch(*arguments)
    assert SECRET not in str(caught.value)
    return caught.value


@pytest.mark.parametrize(
    "host",
    ["127.0.0.1", "127.1", "2130706433", "0x7f.0.0.1", "0177.0.0.1", "[::ffff:127.0.0.1]", "localhost", "a.test"],
)
async def test_loopback_is_not_reached_by_any_spelling_or_name(host):
    async with site({}) as inner:
        assert not (await failure(request(f"http://{host}:{inner.port}/"), ())).may_have_arrived
    assert inner.seen == []


async def test_only_the_very_host_that_is_allowed_is_reached():
    async with site({}) as inner:
        assert (await fetch(request(f"http://erp.test:{inner.port}"), ["ERP.test"])).status == 200
        for host, allowed in (("other.test", ["erp.test"]), ("a.erp.test", ["erp.test"]), ("erp.test", HOSTS)):
            assert "LOBSTER_ALLOW_HOSTS" in str(await failure(request(f"http://{host}:{inner.port}"), allowed))
    assert len(inner.seen) == 1


@pytest.mark.parametrize("host", ["127.0.0.1", "inner.test"])
async def test_a_redirect_is_checked_like_the_first_request(host):
    async with site({}) as inner, site(redirect(f"http://{host}:{inner.port}/")) as outer:
        assert "not public" in str(await failure(request(f"http://outer.test:{outer.port}"), ["outer.test"]))
    assert (len(outer.seen), inner.seen) == (1, [])


async def test_credentials_stay_behind_when_a_redirect_changes_the_origin():
    async with site({}) as other, site(redirect(f"{other.url}/b?key={SECRET}&page=2")) as first:
        assert (await fetch(request(first.url), HOSTS)).status == 200
    assert first.seen[0].headers["X-Key"] == first.seen[0].query["key"] == SECRET
    assert dict(other.seen[0].query) == {"page": "2"}
    assert SECRET not in str(dict(other.seen[0].headers))


async def test_credentials_follow_a_redirect_within_the_origin_and_a_loop_ends():
    async with site(redirect("/again")) as looping:
        assert "redirected more than" in str(await failure(request(looping.url), HOSTS))
    assert [(seen.headers["X-Key"], seen.query.getall("key")) for seen in looping.seen] == [(SECRET, [SECRET])] * 6


async def test_only_a_get_follows_a_redirect():
    async with site(redirect("/again", 307)) as moved:
        assert (await fetch(request(moved.url, "POST"), HOSTS)).status == 307
    assert len(moved.seen) == 1


async def test_a_proxy_in_the_environment_is_not_used(monkeypatch):
    async with site({}) as proxy, site({}) as target:
        for name, value in (("http_proxy", proxy.url), ("no_proxy", "")):
            monkeypatch.setenv(name, value)
            monkeypatch.setenv(name.upper(), value)
        await fetch(request(target.url), HOSTS)
    assert (len(target.seen), proxy.seen) == (1, [])


async def test_a_compressed_answer_is_stopped_before_it_fills_memory():
    packed = gzip.compress(bytes(10_000_000)) * 20

    async def answer(_request):
        return web.Response(body=packed, headers={"Content-Encoding": "gzip"})

    async with site(answer) as large:
        tracemalloc.start()
        error = await failure(request(large.url), HOSTS)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert "larger than" in str(error)
    assert peak < 10_000_000


async def test_a_failure_says_whether_the_request_may_have_arrived():
    async with refusing() as closed, site(hang) as silent:
        assert not (await failure(request(closed), HOSTS)).may_have_arrived
        late = await failure(request(silent.url, seconds=0.3), HOSTS)
    assert (str(late), late.may_have_arrived) == ("it did not answer in time", True)


@pytest.mark.parametrize("method", ["PUT", "DELETE", "POST"])
async def test_a_request_whose_connection_drops_is_not_sent_again(method):
    async with site(drop) as dropping:
        assert (await failure(request(dropping.url, method), HOSTS)).may_have_arrived
    assert len(dropping.seen) == 1
