"""A tenant's own scenarios, played against a configuration that need not be published."""

from domain.scenarios import Scenario
from domain.workflow import Workflow
from evals.scenarios.runner import attempt
from graphs.services import Services
from graphs.snapshot import Snapshot
from storage import scenarios


async def first_failure(
    services: Services, tenant: Snapshot, workflow: Workflow | None = None
) -> tuple[Scenario, str] | None:
    """And its cause. Of the scenarios for this checked document's slug or, with none, for every workflow."""
    played = [workflow] if workflow else [published.workflow for published in tenant.assistants]
    for each in played:
        for scenario in (await scenarios.load(services.db.scope(tenant.id), each.slug)).values():
            if failures := (await attempt(services, tenant, scenario, each)).failures:
                return scenario, failures[0]
    return None
