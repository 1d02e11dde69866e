"""What a tenant has for a workflow to use. A model is offered nothing else."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from domain.changes import Document
from domain.nodes import TYPES
from domain.outside.apis import Api
from domain.outside.mcp import McpServer
from domain.outside.weather import WeatherProvider
from graphs.check.findings import Finding, error
from graphs.generation.patches import parts
from graphs.publishing import perk_codes
from graphs.snapshot import Snapshot
from storage import appointments, catalogue, integrations, perks
from storage.database import Row, Scope
from storage.pages import Paging
from tools.outside import apis, mcp_tools, weather
from tools.registry import TOOLS

SHOWN = Paging(limit=50, cursor=None)
SHOWN_PRODUCTS = Paging(limit=10, cursor=None)
DESCRIPTION_CHARS = 300
# The node types that are of no use to a tenant who has none of these.
_NEEDS = {"external_api": "apis", "smart_api": "apis", "cid_call": "apis", "gift": "gifts", "sub_workflow": "workflows"}


@dataclass(frozen=True, slots=True)
class Assets:
    shown: Row
    """Names and descriptions. No address, secret or price is among them."""
    codes: Mapping[str, Collection[str]]
    """Of all its coupons, and all its gifts."""

    @property
    def node_types(self) -> list[str]:
        return [name for name in TYPES if name not in _NEEDS or self.shown[_NEEDS[name]]]

    def lacking(self, document: Document) -> Iterator[Finding]:
        """What a person may write and set up later, but a model may not. The check itself finds APIs and MCP tools."""
        has_weather, no_weather = weather.NAME in self.shown["tools"], "the business has no weather provider"
        for worker in parts(document, "workers"):
            if not has_weather and isinstance(worker.get("tools"), list) and weather.NAME in worker["tools"]:
                yield error(None, f"workers.{worker['name']}.tools", no_weather, f"remove `{weather.NAME}`")
        tasks = [(task["name"], task.get("action")) for task in parts(document, "side_tasks")]
        for name, node in (*((node["id"], node) for node in parts(document, "nodes")), *tasks):
            match node:
                case {"type": "external_data", "source": "weather"} if not has_weather:
                    yield error(name, "source", no_weather, "remove the node")
                case {"type": "coupon" | "gift" as kind, "code": str(code)} if code not in self.codes[kind]:
                    yield error(name, "code", f"the business has no {kind} `{code}`", "use one that it has, or none")


async def assets_of(db: Scope, tenant: Snapshot, slug: str) -> Assets:
    own_apis, servers, providers = [
        {row["name"]: row["spec"] for row in (await integrations.listed(db, kind, SHOWN))["items"]}
        for kind in (Api, McpServer, WeatherProvider)
    ]
    tools = {name: tenant.prompts.render(f"tool.{name}", tenant.settings.language, brand=tenant.name) for name in TOOLS}
    if not providers:
        del tools[weather.NAME]
    tools |= {apis.PREFIX + name: api["description"] for name, api in own_apis.items()}
    outside = [
        (mcp_tools.full_name(name, each), tool) for name in servers for each, tool in servers[name]["tools"].items()
    ]
    tools |= {name: tool["description"] for name, tool in outside[: SHOWN.limit]}
    coupons, gifts = [(await perks.listed(db, kind, SHOWN))["items"] for kind in ("coupon", "gift")]
    products = (await catalogue.listed(db, SHOWN_PRODUCTS))["items"]
    return Assets(
        {
            "tools": {name: description[:DESCRIPTION_CHARS] for name, description in tools.items()},
            "apis": {name: {key: api[key] for key in ("writes", "parameters")} for name, api in own_apis.items()},
            "coupons": {perk["code"]: perk["name"] for perk in coupons},
            "gifts": {perk["code"]: perk["name"] for perk in gifts},
            "some_products": [{key: product[key] for key in ("sku", "name", "tags")} for product in products],
            "bookable_services": sorted({slot["service"] for slot in (await appointments.listed(db, SHOWN))["items"]}),
            "workflows": {
                each.workflow.slug: each.workflow.name
                for each in tenant.assistants[-SHOWN.limit :]
                if each.workflow.nodes and each.workflow.slug != slug
            },
        },
        {"coupon": await perk_codes(db, "coupon"), "gift": await perk_codes(db, "gift")},
    )
