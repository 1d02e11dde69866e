from uuid import UUID

from tests.flows import say


async def test_an_edit_reads_again_only_the_workflows_that_changed(shop):
    services = shop.server.engine.services
    await shop.publish([say("one")])
    before = await services.snapshot(UUID(shop.id))
    await shop.publish([say("two")])
    after = await services.snapshot(UUID(shop.id))
    assert after.assistant("support") is before.assistant("support")
    assert [each.assistant("flow").workflow.nodes[-1].id for each in (before, after)] == ["one", "two"]
