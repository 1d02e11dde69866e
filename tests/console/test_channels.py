"""Channels and their dead letters."""

from playwright.async_api import expect

from channels.registry import channel_types
from tests.console.pages import MARKUP
from tests.delivery.kit import connecting, settle
from tests.staff import items


async def test_a_channel_is_added_from_its_types_form_edited_and_deleted(shop, open_console):
    console = await open_console(shop, "/channels")
    # Each form logs an error for a field that has no label.
    for kind in {kind.config: kind for kind in channel_types().values()}.values():
        await console.page.get_by_role("button", name=kind.en).first.click()
        await console.field("assistant_id").wait_for()
        await console.click("Cancel")

    await console.click("Tmall")
    await console.sees("run a bridge", console.dialog)
    await console.fill({"name": MARKUP})
    await console.field("assistant_id").locator(".el-select").click()
    await console.page.get_by_role("option").first.click()
    await console.click("Save")
    await expect(console.field("config.callback_url").get_by_role("alert")).to_have_text("This is required")
    secret = await console.field("config.secret").locator("input").input_value()
    await console.submit({"config.callback_url": "https://bridge.example.com/replies", "enabled": False})
    (made,) = await items(shop, "channels")
    await console.sees(made["webhook_path"], console.dialog)
    await console.click("Done")
    await expect(console.row(MARKUP)).to_contain_text("Bridged")

    await console.click("Edit", console.row(MARKUP))
    assert secret not in await console.field("config.secret").locator("input").input_value()
    await console.submit({"name": "Shop", "config.markdown": True})
    assert [(each["name"], each["config"]["markdown"]) for each in await items(shop, "channels")] == [("Shop", True)]
    await console.delete("Bridged")


async def test_a_dead_letter_shows_in_its_chat_and_is_retried_or_given_up(shop, open_console):
    async with connecting() as connect:
        link = await connect(shop, "test", config={"outcome": "refused"}, name="Rehearsal")
        for customer in ("alice", "bob"):
            await link.say("运费多少", customer)
        console = await open_console(shop, "/dead-letters")
        await console.row("alice").get_by_role("link").click()
        await console.sees("Not delivered", console.page.get_by_role("log"))

        await console.go("/channels")
        await console.click("Edit", console.row("Rehearsal"))
        await console.submit({"config.outcome": "Sent"})
        await console.click("Connect", console.row("Rehearsal"))
        await console.click("Test the connection")
        await console.sees("The connection works")

        await console.go("/dead-letters")
        await console.click("Retry", console.row("alice"))
        await console.click("Give up", console.row("bob"))
        await console.click("Give up", console.dialog)
        await console.sees("No message is stuck")
        await settle(shop.server)
        assert await link.statuses() == ["sent", "cancelled"]
