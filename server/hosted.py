"""The pages in `pages/`, which customers open. Each is one response, and can run no style or script but its own."""

import base64
import hashlib
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from fastapi import Request
from minijinja import Environment

from domain.text import Language

FILES = Path(__file__).parent / "pages"


@dataclass(frozen=True, slots=True)
class Hosted:
    templates: Environment
    parts: dict[str, str]
    policy: list[str]

    def html(self, **variables: object) -> str:
        return self.templates.render_template("page.html", **self.parts, **variables)

    def headers(self, *policy: str) -> dict[str, str]:
        return {
            "Cache-Control": "no-store",
            "Content-Security-Policy": "; ".join([*self.policy, *policy]),
            "X-Content-Type-Options": "nosniff",
            "X-Robots-Tag": "noindex",
        }


@cache
def hosted(name: str) -> Hosted:
    html, style, script = ((FILES / f"{name}.{suffix}").read_text("utf-8") for suffix in ("html", "css", "js"))
    parts = {"style": style, "script": script}
    digests = {kind: base64.b64encode(hashlib.sha256(text.encode()).digest()).decode() for kind, text in parts.items()}
    policy = [
        "default-src 'none'",
        *(f"{kind}-src 'sha256-{digest}'" for kind, digest in digests.items()),
        "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
    ]
    return Hosted(Environment(templates={"page.html": html}, debug=False), parts, policy)


def language_asked(request: Request, lang: str) -> Language | None:
    asked: list[Language] = re.findall(r"\b(?:zh|en)\b", f"{lang} {request.headers.get('accept-language', '')}"[:200])
    return asked[0] if asked else None
