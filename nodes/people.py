"""Nodes that bring in a person."""

from domain.nodes import people
from domain.state import Outcome
from nodes.visit import HandOff, Leave, Next, Runners, Visit
from storage.database import Scope
from tools.tickets import filing


async def transfer_human(node: people.TransferHuman, visit: Visit) -> Next:
    return HandOff(visit.render(node.reason) or node.id, node.urgent, then=None)


async def ticket(node: people.Ticket, visit: Visit) -> Next:
    file = filing(visit.run, visit.render(node.reason) or node.id, visit.messages)

    async def file_as_configured(tx: Scope) -> Outcome:
        outcome = await file(tx)
        if not node.tell:
            del outcome["wording"]
        return outcome

    visit.set(node.save_as, (await visit.once(file_as_configured))["data"]["ticket_id"])
    return Leave()


RUNNERS: Runners = {people.TransferHuman: transfer_human, people.Ticket: ticket}
