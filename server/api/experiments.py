"""A/B tests of a patch's wording."""

from uuid import UUID

from pydantic import Field

from domain.experiments import ExperimentStatus, Measure
from domain.learning import Percent
from learning.experiments import start, stop
from server.api.patches import PatchChoice, Reviewer
from server.auth import Manager
from server.paging import Page
from server.wire import router
from storage import experiments
from storage.database import Row

routes = router("/api", tag="learning")


class PatchTest(PatchChoice):
    percent: Percent | None = Field(None, description="Unset, the tenant's `variant_percent`.")
    measure: Measure | None = Field(None, description="Unset, the one in which the node is weak, or else `positive`.")


@routes.post("/patches/{patch_id}/test")
async def start_experiment(patch_id: UUID, body: PatchTest, context: Reviewer) -> Row:
    """Serve the wording to some contacts. It passes the same checks as an approval."""
    return await start(context, patch_id, body.option, body.percent, body.measure)


@routes.get("/experiments")
async def list_experiments(paging: Page, member: Manager, status: ExperimentStatus | None = None) -> Row:
    return await experiments.listed(member.db, paging, status)


@routes.get("/experiments/{experiment_id}")
async def get_experiment(experiment_id: UUID, member: Manager) -> Row:
    """`results` are those of the last nightly check."""
    return await experiments.get(member.db, experiment_id)


@routes.post("/experiments/{experiment_id}/stop")
async def stop_experiment(experiment_id: UUID, context: Reviewer) -> Row:
    """Its patch is pending again."""
    return await stop(context, experiment_id)
