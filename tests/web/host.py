"""A site on another origin that shows the widget."""

from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer
from playwright.async_api import expect

HOSTILE = "* {color: lime !important; font-size: 40px !important} iframe {display: none !important; width: 5px}"


@asynccontextmanager
async def hosting():
    async def serve(_request):
        head = f'<meta name="viewport" content="width=device-width"><style>{HOSTILE}</style>'
        return web.Response(text=f"<!doctype html>{head}<h1>A shop</h1>{server.snippet}", content_type="text/html")

    app = web.Application()
    app.router.add_get("/", serve)
    async with TestServer(app) as server:
        server.origin = f"http://localhost:{server.port}"
        yield server


async def opened(page, host):
    await page.goto(host.origin)
    chat = page.frame_locator("iframe")
    await expect(page.locator("iframe")).to_have_css("width", "60px")
    await chat.locator("#open").press("Enter")
    return chat


async def write(chat, text):
    await chat.get_by_role("textbox").fill(text)
    await chat.get_by_role("textbox").press("Enter")
