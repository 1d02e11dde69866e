import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.errors import Invalid
from domain.outside.mcp import McpAddress
from tests.outside import HOSTS, mcp_site, refusing, site
from tools.outside.calls import wire_name
from tools.outside.http import Unanswered
from tools.outside.mcp_client import call_tool
from tools.outside.mcp_tools import discover


@pytest.fixture(params=[{}, {"handshake": True}, {"handshake": True, "json_response": True}], ids=str)
async def crm(request):
    async with mcp_site(**request.param) as it:
        yield it


async def call(address, name, hosts=HOSTS, **arguments):
    return await call_tool(McpAddress(**address), hosts, name, arguments, {})


async def test_tools_are_listed_and_then_called_without_another_listing(crm):
    crm.tools.add_tool(lambda: "", name="has a space")
    server = await discover("crm", McpAddress(**crm.address), HOSTS)
    assert [name for name, tool in server.tools.items() if tool.read_only] == ["points.balance", "flood"]
    assert list(server.skipped) == ["has a space"]
    assert await call(crm.address, "points.balance", contact_id="c", card="金卡") == (True, {"points": 120})
    assert not (await call(crm.address, "redeem", points=500))[0]
    assert crm.methods.count("tools/list") == 1


async def test_an_older_server_gets_its_handshake():
    async with mcp_site(handshake=True) as older:
        assert await call(older.address, "redeem", points=1) == (True, {"result": "redeemed"})
    assert older.methods == ["initialize", "notifications/initialized", "tools/call"]


async def test_a_server_on_a_private_address_is_not_reached(crm):
    with pytest.raises(Invalid, match="not public"):
        await discover("crm", McpAddress(**crm.address), ())
    with pytest.raises(Unanswered, match="not public") as caught:
        await call(crm.address, "redeem", (), points=1)
    assert (crm.methods, caught.value.may_have_arrived) == ([], False)


async def test_a_call_that_stalls_or_floods_may_have_arrived(crm):
    for name, seconds, cause in (("flood", 20, "larger than"), ("stall", 1, "in time")):
        with pytest.raises(Unanswered, match=cause) as caught:
            await call(crm.address | {"timeout": seconds}, name)
        assert caught.value.may_have_arrived


async def test_registering_names_what_is_wrong(crm):
    async with refusing() as closed, site({}) as other:
        for url, cause in ((crm.address["url"], "HTTP 401"), (closed, "no connection"), (other.url, "as an MCP")):
            with pytest.raises(Invalid, match=cause):
                await discover("crm", McpAddress(url=url), HOSTS)


@settings(derandomize=True, max_examples=200)
@given(st.sets(st.from_regex(r"(api:a_?a{0,70}|mcp:a_?a?/[a._/]{1,3}a{0,70})", fullmatch=True), max_size=20))
def test_wire_names_fit_openai_and_stay_apart(names):
    assert len({wire_name(name) for name in names}) == len(names)
    assert all(re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", wire_name(name)) for name in names)
