"""Where a node's wording lies in a workflow document."""

from typing import Any

from domain.errors import NotFound
from storage.database import Row

AIM = "prompt"

# Their `text` is not said in the chat: it is a value, or goes by a channel whose templates a carrier has approved.
_UNSPOKEN = ("set_variable", "sms_message", "email_message", "qw_message")
_LISTS = {"touches": "text", "questions": "ask"}


def places(document: Row, node_id: str) -> dict[str, tuple[Row, str]]:
    """By field, the object that holds each wording and its key there."""
    if (node := next((each for each in document.get("nodes", ()) if each["id"] == node_id), None)) is None:
        raise NotFound(f"the workflow has no node `{node_id}`")
    found = {} if node["type"] in _UNSPOKEN else {key: (node, key) for key in ("text", "thanks") if key in node}
    for section, key in _LISTS.items():
        found |= {f"{section}.{index}.{key}": (part, key) for index, part in enumerate(node.get(section, ()))}
    if node["type"] == "ai_chat":
        found[AIM] = node, AIM
    if node["type"] == "collect_info":
        asked = (goal for goal in document.get("goals", ()) if goal["name"] in node["goals"])
        found |= {f"goals.{goal['name']}.ask": (goal, "ask") for goal in asked}
    return found


def wording_of(document: Row, node_id: str) -> dict[str, Any]:
    return {field: holder[key] for field, (holder, key) in places(document, node_id).items()}
