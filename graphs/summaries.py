"""A model's summary of each ticket, written after the turn so that no customer waits for it."""

import asyncio
import logging
from typing import get_args

import orjson

from domain.models import Usage
from domain.state import Act
from graphs.services import Services
from guards.claims import Evidence, unsupported
from guards.cleaning import clean, is_nonsense
from llm.gateway import Answer, ModelFailure, Request
from storage import tickets, usage
from storage.database import Row

log = logging.getLogger(__name__)

BATCH = 10
SUMMARY_CHARS = 1_000


async def summarise_tickets(services: Services) -> None:
    while due := await tickets.take_unsummarised(services.db, BATCH):
        await asyncio.gather(*(_summarise(services, ticket) for ticket in due))


async def _summarise(services: Services, ticket: Row) -> None:
    db = services.db.scope(ticket["tenant_id"])
    tenant = await services.snapshot(db.tenant_id)
    chain = (await services.chains(tenant)).get(("summary", "standard"))
    if not chain or not ticket["transcript"] or not ticket["thread_id"]:
        await db.write(tickets.summarised(ticket, None))
        return
    prompt = tenant.prompts.render("summary", tenant.settings.language, brand=tenant.name)
    said = [{"from": _speaker(message), "text": message["content"]} for message in ticket["transcript"]]
    messages = [{"role": "system", "content": prompt}, {"role": "user", "content": orjson.dumps(said).decode()}]
    # It may report any event, but each amount, number and link in it must come from the conversation.
    evidence = Evidence([line["text"] for line in said], [], frozenset(get_args(Act)), citations=len(said))

    def parse(answer: Answer) -> str:
        summary = clean(answer.text, prompt)
        if len(summary) > SUMMARY_CHARS or is_nonsense(summary) or unsupported(summary, evidence):
            raise ValueError("the summary is unusable")
        return summary

    used: list[Usage] = []
    try:
        summary = await services.gateway.ask_for(Request("summary", chain, messages), used.append, parse)
        await db.write(tickets.summarised(ticket, summary))
    except ModelFailure as error:
        log.warning("Ticket %s keeps the customer's own words as its summary: %s", ticket["id"], error)
        if error.cause in ("refused", "nonsense"):
            await db.write(tickets.summarised(ticket, None))
    if used:
        await db.write(usage.recorded(ticket["thread_id"], used))


def _speaker(message: Row) -> str:
    return "customer" if message["type"] == "human" else str(message.get("name", "assistant"))
