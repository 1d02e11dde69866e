"""The built-in tools, by name."""

from collections.abc import Mapping
from typing import Any

from tools import knowledge, orders, tickets
from tools.base import Tool

_ALL: tuple[Tool[Any], ...] = (knowledge.TOOL, orders.TOOL, tickets.TOOL)

TOOLS: Mapping[str, Tool[Any]] = {tool.name: tool for tool in _ALL}
