"""A tenant's MCP server, and the tools that it offered when it was last asked."""

from typing import Any

from pydantic import Field

from domain.nodes.base import Part
from domain.outside.base import Headers, Integration, Seconds, Url
from domain.outside.schemas import CONTACT_ID


class McpAddress(Part):
    url: Url = Field(description="Its streamable HTTP endpoint.")
    headers: Headers = Field({}, description="Secret: stored encrypted and never shown again.")
    timeout: Seconds = 10


class McpTool(Part):
    description: str
    parameters: dict[str, Any]
    read_only: bool

    @property
    def takes_contact(self) -> bool:
        return CONTACT_ID in self.parameters.get("properties", {})

    def parameters_for_model(self) -> dict[str, Any]:
        """Without the contact, whom the run supplies."""
        properties = {
            name: field for name, field in self.parameters.get("properties", {}).items() if name != CONTACT_ID
        }
        required = [name for name in self.parameters.get("required", []) if name != CONTACT_ID]
        return self.parameters | {"properties": properties, "required": required}


class McpServer(McpAddress, Integration):
    KIND = "MCP server"

    tools: dict[str, McpTool]
    skipped: dict[str, str] = Field(description="Tools that a worker cannot hold, each with the reason.")
