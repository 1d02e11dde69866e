"""The script that a site embeds, and the page that it shows in a frame."""

from html import escape
from uuid import UUID

from fastapi import Request, Response
from fastapi.responses import FileResponse, HTMLResponse

from domain import limits
from domain.words import DROPPED
from server.hosted import FILES, hosted, language_asked
from server.visitors import AtSite
from server.wire import router

routes = router("/chat/{channel_id}", tag="channels")
routes.include_in_schema = False


def snippet(public_url: str, channel_id: UUID) -> str:
    return f'<script src="{escape(public_url)}/chat/{channel_id}/widget.js" async></script>'


@routes.get("/widget.js")
async def get_script() -> Response:
    headers = {"Cache-Control": "public, max-age=3600", "Cross-Origin-Resource-Policy": "cross-origin"}
    return FileResponse(FILES / "widget.js", headers=headers, media_type="text/javascript")


@routes.get("/")
async def show_chat(site: AtSite, request: Request, lang: str = "") -> Response:
    tenant, config = await site.engine.services.snapshot(site.line.tenant_id), site.web.config
    language, brand = language_asked(request, lang) or tenant.settings.language, config.title or tenant.name

    def say(key: str) -> str:
        return tenant.prompts.render(f"widget.{key}", language, brand=brand)

    greeting, page = tenant.screen.check(site.line.greeting or say("greeting")), hosted("chat")
    html = page.html(
        say=say,
        language=language,
        brand=brand,
        color=config.color,
        greeting="" if greeting.severity == DROPPED else greeting.text,
        most=limits.MESSAGE_CHARS,
    )
    ancestors = [f"frame-ancestors {' '.join(config.origins)}"] if config.origins else []
    return HTMLResponse(html, headers=page.headers("img-src data: blob:", *ancestors))
