"""The node types that a workflow can use."""

from functools import cache
from inspect import cleandoc

from domain.nodes import GROUPS, TYPES
from domain.nodes.base import MultiRound, Node, Waiting
from server.auth import PlatformOrManager
from server.paging import Page
from server.wire import router
from storage.database import Row
from storage.pages import page_of

routes = router("/api/node-types", tag="workflows")

# What must have been set up for a type to do its whole job.
_NEEDS = {
    "model": ("ai_chat", "ai_process", "smart_api"),
    "knowledge": ("knowledge_answer",),
    "products": ("recommend", "cart", "order_success", "repurchase"),
    "orders": ("logistics", "repurchase"),
    "coupons": ("coupon",),
    "gifts": ("gift",),
    "slots": ("appointment",),
    "api": ("external_api", "smart_api", "cid_call"),
    "internet": ("external_data",),
    "channel": ("qw_message", "sms_message", "email_message"),
    "staff": ("approval", "ticket", "transfer_human"),
    "workflow": ("sub_workflow",),
}


@routes.get("")
def list_node_types(paging: Page, _engine: PlatformOrManager) -> Row:
    """Some nodes have further exits that their own fields name, such as the arms of `ab_split`."""
    return page_of([_described(name, model) for name, model in TYPES.items()], paging)


@cache
def _described(name: str, model: type[Node]) -> Row:
    rounds, waits = issubclass(model, MultiRound), issubclass(model, Waiting)
    return {
        "type": name,
        "group": next(group for group, models in GROUPS.items() if model in models),
        "description": cleandoc(model.__doc__ or ""),
        "exits": [*model.EXITS, *["exhausted"] * rounds],
        "setbacks": list(dict.fromkeys([*model.SETBACKS, *["timeout"] * waits, *["cancelled"] * rounds, "failed"])),
        "is_action": model.IS_ACTION,
        "needs": [need for need, types in _NEEDS.items() if name in types],
        "schema": model.model_json_schema(),
    }
