"""A tenant's settings, and the hard rules' lists as they stand with its edits."""

from domain.errors import Invalid
from domain.rules import RuleList
from domain.tenants import TenantSettings
from guards.hard_rules import HardRules
from server.auth import Manager
from server.wire import router
from storage import tenants

routes = router("/api/settings", tag="settings")


@routes.get("")
async def get_settings(member: Manager) -> TenantSettings:
    return (await member.tenant()).settings


@routes.patch("")
async def change_settings(body: TenantSettings, member: Manager) -> TenantSettings:
    """Change the settings that are sent. Under `rules`, each list that is sent replaces that list's edits."""
    built_in = HardRules({}).lists()
    for name, edit in body.rules.items():
        if unknown := [phrase for phrase in edit.remove if phrase not in built_in[name]]:
            raise Invalid(f"rules.{name}.remove: `{unknown[0]}` is not in that list; see /api/settings/rules")
    await tenants.change_settings(member.db, body.model_dump(mode="json", exclude_unset=True))
    return (await member.engine.services.snapshot(member.db.tenant_id)).settings


@routes.get("/rules")
async def get_rules(member: Manager) -> dict[RuleList, list[str]]:
    return (await member.tenant()).rules.lists()
