"""Keeping a thread's checkpoints bounded, as part of its commits."""

from uuid import UUID

from checkpoints.saver import OF_THREAD
from storage import runs
from storage.database import Write

KEPT = 10

_KEPT = f"SELECT * FROM checkpoints WHERE {OF_THREAD} ORDER BY checkpoint_id DESC LIMIT %(kept)s"
_OLDER = f"checkpoint_id < (SELECT min(checkpoint_id) FROM ({_KEPT}) kept)"
_UNUSED = f"""(channel, version) NOT IN (
    SELECT v.* FROM ({_KEPT}) kept, jsonb_each_text(kept.checkpoint -> 'channel_versions') v)"""
_PRUNABLE = {"checkpoints": _OLDER, "checkpoint_writes": _OLDER, "checkpoint_blobs": _UNUSED}


def pruned(thread_id: UUID, kept: int = KEPT) -> list[Write]:
    """Drop all but the recent checkpoints, and the values that only the dropped ones used."""
    return [
        Write(f"DELETE FROM {table} WHERE {OF_THREAD} AND {old}", {"thread": thread_id, "kept": kept})
        for table, old in _PRUNABLE.items()
    ]


def slimmed(thread_id: UUID) -> list[Write]:
    """An idle thread goes on from its last checkpoint. Earlier ones, and its runs' steps, are half its size."""
    return [*pruned(thread_id, 1), runs.steps_dropped(thread_id)]


def erased(thread_id: UUID) -> list[Write]:
    return [Write(f"DELETE FROM {table} WHERE {OF_THREAD}", {"thread": thread_id}) for table in _PRUNABLE]
