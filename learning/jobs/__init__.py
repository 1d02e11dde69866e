"""Learning's repeated work, one module for each job, named in its `JOB`."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from domain.discovery import modules_in
from learning.context import Context
from storage.database import Row


@dataclass(frozen=True, slots=True)
class Job:
    name: str
    cron: str
    """On the tenant's clock."""
    run: Callable[[Context, Row], Awaitable[Row]]
    """It may change its second argument, a JSON memo that its next run gets. What it returns goes into the history."""


@cache
def all_jobs() -> Mapping[str, Job]:
    return {module.JOB.name: module.JOB for module in modules_in(import_module(__name__))}
