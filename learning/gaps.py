"""Cases that a workflow misses, and the nodes that a model proposes for them."""

from contextlib import suppress
from datetime import datetime
from typing import Any, get_args

from domain.errors import Conflict, Invalid
from domain.text import Language
from graphs.snapshot import Published
from guards.phrases import Phrases
from learning import patches
from learning.context import Context
from learning.health import WINDOW
from learning.improving import is_left_alone
from learning.kinds.node import NewNode
from learning.vetting import is_faithful, quotable
from llm.gateway import ModelFailure
from storage import visits
from storage.database import Row
from storage.pages import Paging
from storage.patches import listed

NEW_MISSES = 10
MISSES_SHOWN = 100
CONTACTS_A_CASE = 3
NODES_A_RUN = 3


async def fill(context: Context, published: Published, read_to: Row) -> list[Row]:
    """The model is asked only when enough has been missed since it was last asked. `read_to` notes when that was."""
    workflow, tenant, start = published.workflow, await context.tenant(), context.now - WINDOW
    misses: list[Row] = [
        miss | {"content": text}
        for miss in await visits.misses(context.db, published.id, start, MISSES_SHOWN)
        # What a hard rule gives to a person never reaches a node.
        if tenant.rules.check(miss["content"], handed_off=False, unresolved=0) is None
        for text in quotable([miss["content"]])
    ]
    since = datetime.fromisoformat(read_to[workflow.slug]) if workflow.slug in read_to else start
    if sum(miss["at"] > since for miss in misses) < NEW_MISSES:
        return []
    earlier = (await listed(context.db, Paging(50, None), kind=NewNode.KIND))["items"]
    cases = [(patch, NewNode.model_validate(patch["options"][0])) for patch in earlier]
    cases = [(patch, node) for patch, node in cases if node.workflow == workflow.slug]
    material = {
        "workflow": workflow.model_dump(include={"name", "description", "persona"}),
        "intents": [{"name": intent.name, "description": intent.description} for intent in workflow.intents],
        "missed": [miss["content"] for miss in misses],
        "tried": [{"case": node.description, "status": p["status"], "reason": p["reason"]} for p, node in cases],
    }

    def parse(answer: dict[str, Any]) -> list[NewNode]:
        if not isinstance(nodes := answer.get("nodes"), list) or not all(isinstance(each, dict) for each in nodes):
            raise ValueError("`nodes` is not a list of objects")
        return [NewNode.model_validate(each | {"workflow": workflow.slug}) for each in nodes[:NODES_A_RUN]]

    try:
        nodes = await context.ask("learn.nodes", material, parse, rules=tenant.guidance)
    except ModelFailure as error:
        if error.cause in ("down", "slow"):
            raise
        nodes = []
    read_to[workflow.slug] = misses[0]["at"].isoformat()
    # Under another name, a case that is waiting or was turned down is still that case.
    settled = Phrases(phrase for p, node in cases if is_left_alone([p], context.now) for phrase in node.phrases)
    fresh, proposed = [miss for miss in misses if not settled.find(miss["content"])], []
    for node in nodes:
        phrases = Phrases(node.phrases)
        covered = {miss["contact_id"]: str(miss["thread_id"]) for miss in fresh if phrases.find(miss["content"])}
        if len(covered) >= CONTACTS_A_CASE and all(is_faithful(node.text.source(each)) for each in get_args(Language)):
            with suppress(Invalid, Conflict):
                evidence = {"contacts": len(covered), "thread_ids": list(covered.values())[:10]}
                proposed.append(await patches.propose(context, [node], source="evolution", evidence=evidence))
    return proposed
