"""A tenant's APIs, MCP servers and weather provider. Only an admin changes them, since they hold credentials."""

from typing import Annotated, Any
from uuid import uuid4

from fastapi import Query
from pydantic import BaseModel, ConfigDict, Field

from domain import limits
from domain.errors import Invalid, NotFound
from domain.outside.apis import Api
from domain.outside.mcp import McpAddress, McpServer
from domain.outside.schemas import checked_arguments
from domain.outside.weather import WeatherProvider
from domain.tenants import Slug
from server.auth import Admin, Manager
from server.paging import Page
from server.wire import router
from storage import integrations
from storage.database import Row
from tools.outside import apis, mcp_tools, weather
from tools.outside.http import Unanswered

routes = router("/api", tag="integrations")


class Trial(BaseModel):
    model_config = ConfigDict(extra="forbid")

    parameters: dict[str, Any] = {}
    contact_id: str = Field("test", min_length=1, max_length=limits.ID_CHARS)
    write: bool = Field(False, description="Needed for an API that writes: the change is really made.")


@routes.put("/apis/{name}", status_code=204)
async def save_api(name: Slug, body: Api, member: Admin) -> None:
    """Replaces it whole, secrets included."""
    await integrations.save(member.db, member.engine.services.cipher, name, body)


@routes.get("/apis")
async def list_apis(paging: Page, member: Manager) -> Row:
    return await integrations.listed(member.db, Api, paging)


@routes.delete("/apis/{name}", status_code=204)
async def remove_api(name: Slug, member: Admin) -> None:
    await integrations.remove(member.db, Api, name)


@routes.post("/apis/{name}/try")
async def try_api(name: Slug, body: Trial, member: Manager) -> Row:
    """Call it as a workflow would."""
    services = member.engine.services
    api = await integrations.get(member.db, services.cipher, Api, name)
    if api.writes and not body.write:
        raise Invalid("this API changes something; send `write: true` to call it anyway")
    try:
        values = api.values(checked_arguments(api.parameters, body.parameters), body.contact_id)
    except ValueError as error:
        raise Invalid(str(error)) from None
    made = await apis.send(name, api, values, services.allowed_hosts, str(uuid4()) if api.writes else None)
    return {"status": made["status"], **made["data"]}


@routes.put("/mcp-servers/{name}")
async def save_mcp_server(name: Slug, body: McpAddress, member: Admin) -> Row:
    """Asks the server for its tools, and stores them."""
    services = member.engine.services
    server = await mcp_tools.discover(name, body, services.allowed_hosts)
    await integrations.save(member.db, services.cipher, name, server)
    return {"name": name, "spec": server.model_dump(mode="json")}


@routes.post("/mcp-servers/{name}/refresh")
async def refresh_mcp_server(name: Slug, member: Admin) -> Row:
    server = await integrations.get(member.db, member.engine.services.cipher, McpServer, name)
    return await save_mcp_server(name, server, member)


@routes.get("/mcp-servers")
async def list_mcp_servers(paging: Page, member: Manager) -> Row:
    return await integrations.listed(member.db, McpServer, paging)


@routes.delete("/mcp-servers/{name}", status_code=204)
async def remove_mcp_server(name: Slug, member: Admin) -> None:
    await integrations.remove(member.db, McpServer, name)


@routes.put("/weather", status_code=204)
async def save_weather_provider(body: WeatherProvider, member: Admin) -> None:
    await integrations.save(member.db, member.engine.services.cipher, weather.STORED_AS, body)


@routes.get("/weather")
async def get_weather_provider(member: Manager) -> Row:
    if not (found := await integrations.shown(member.db, WeatherProvider, [weather.STORED_AS])):
        raise NotFound(f"no such {WeatherProvider.KIND}")
    return found[weather.STORED_AS]


@routes.delete("/weather", status_code=204)
async def remove_weather_provider(member: Admin) -> None:
    await integrations.remove(member.db, WeatherProvider, weather.STORED_AS)


@routes.get("/weather/forecast")
async def try_weather_provider(city: Annotated[str, Query(max_length=weather.CITY_CHARS)], member: Manager) -> Row:
    services, language = member.engine.services, (await member.tenant()).settings.language
    provider = await integrations.get(member.db, services.cipher, WeatherProvider, weather.STORED_AS)
    try:
        return await weather.look_up(provider, city, language, services.allowed_hosts)
    except Unanswered as error:
        raise Invalid(f"no weather: {error}") from None
