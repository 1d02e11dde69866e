"""The examples in the docs run as they are written."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

import pytest

from domain.documents import read_document
from graphs.check import checked
from tests.harness import DEMO_KEY, environment

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "README.zh.md"])
async def test_the_readmes_sdk_example_streams_the_order(rules_server, page):
    (code,) = blocks(page, "python")
    arguments = [sys.executable, "-c", code.replace("http://127.0.0.1:2024", rules_server.url)]
    output = await asyncio.to_thread(subprocess.check_output, arguments, env=environment(LOBSTER_DEMO_KEY=DEMO_KEY))
    assert b"SF1024001" in output.splitlines()[-1]


def test_the_workflow_example_is_valid():
    assert checked(read_document(blocks("docs/workflows.md", "yaml")[0].encode())).slug == "shop"


def test_every_link_between_pages_leads_to_a_page_and_its_heading():
    broken = []
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
            target = page.parent / path if path else page
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor and target.exists() else []
            anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
            if not target.exists() or (anchor and anchor not in anchors):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
