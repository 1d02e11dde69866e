"""What a draft knows beyond the latest message."""

from domain.state import State
from graphs.turn import Turn


async def evidence(state: State, turn: Turn) -> list[str]:
    """The part of the context that can back a claim: only what the tenant wrote, never a customer or a summary."""
    return list(getattr(turn.tenant, "guidance", ()))
