"""Working the console as a person does: by what its buttons and labels say."""

from playwright.async_api import expect

expect.set_options(timeout=15_000)

MARKUP = '<img src=x onerror="console.error(1)"><b>{{ 7*7 }}</b>'


class Console:
    def __init__(self, page, server):
        self.page, self.server, self.errors = page, server, []
        page.set_default_timeout(15_000)
        page.on("console", self._logged)

    def _logged(self, message):
        # The browser itself logs each refused request.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.errors.append(message.text)

    async def go(self, path):
        await self.page.goto(f"{self.server.url}/console{path}")

    @property
    def dialog(self):
        return self.page.get_by_role("dialog").last

    def row(self, text):
        return self.page.get_by_role("row").filter(has_text=text)

    def field(self, path, within=None):
        return (within or self.page).locator(f'[data-field="{path}"]').last

    async def click(self, name, within=None):
        await (within or self.page).get_by_role("button", name=name, exact=True).last.click()

    async def fill(self, values, within=None):
        """By each field's path. A list is typed as tags, a bool sets a switch, and a menu is given an option's text."""
        for path, value in values.items():
            field = self.field(path, within)
            box = field.locator("input, textarea").last
            await box.wait_for(state="attached")
            if isinstance(value, bool):
                if await box.is_checked() != value:
                    await field.locator(".el-switch").click()
            elif await field.locator(".el-select").count():
                for each in value if isinstance(value, list) else [value]:
                    await self.choose(field.locator(".el-select").last, each)
            elif isinstance(value, list):
                for each in value:
                    await box.fill(each)
                    await box.press("Enter")
            else:
                await box.fill(str(value))
                await box.press("Tab")

    async def choose(self, select, option):
        await select.click()
        await self.page.get_by_role("option", name=option, exact=True).locator("visible=true").last.click()
        await select.locator("input").blur()

    async def submit(self, values, button="Save"):
        """Fill in the open dialog, send it, and see it close."""
        dialog = await self.dialog.element_handle()
        await self.fill(values, self.dialog)
        await self.click(button, self.dialog)
        await dialog.wait_for_element_state("hidden")

    async def upload(self, name, text):
        file = {"name": name, "mimeType": "", "buffer": text.encode()}
        await self.dialog.locator("input[type=file]").set_input_files(file)

    async def try_out(self, label, text):
        await self.page.get_by_label(label).fill(text)
        await self.page.get_by_label(label).press("Enter")

    async def delete(self, row):
        await self.click("Delete", self.row(row))
        await self.click("Delete", self.dialog)
        await expect(self.row(row)).to_have_count(0)

    async def sees(self, text, within=None):
        await expect((within or self.page).get_by_text(text).locator("visible=true").first).to_be_visible()
