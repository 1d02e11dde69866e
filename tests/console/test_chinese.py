"""The server's refusals, in the Chinese console."""

import ast
import json
import re
from pathlib import Path

from tests.console.pages import MARKUP
from tests.harness import ok

ROOT = Path(__file__).parents[2]
PACKAGES = ("channels", "domain", "evals", "graphs", "learning", "prompts", "server", "storage", "tools")
CHINESE = json.loads((ROOT / "console/src/api/chinese.json").read_text("utf-8"))


def test_every_translated_clause_is_still_something_that_the_server_says():
    files = (file for package in PACKAGES for file in (ROOT / package).rglob("*.py"))
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    said = "\n".join(node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str))
    assert [clause for clause in CHINESE if not all(words.strip(" `,") in said for words in clause.split("*"))] == []


def test_no_translation_asks_for_a_part_that_its_clause_lacks():
    for english, chinese in CHINESE.items():
        assert max(chinese.count("*"), *map(int, re.findall(r"\{(\d)}", chinese)), 0) <= english.count("*"), english


async def test_a_bad_file_a_skipped_row_and_a_conflict_are_explained_in_chinese(rules_tenant, open_console):
    ok(await rules_tenant.http.post("/api/knowledge/entries", json=[{"title": "node", "text": "x"}]))
    console = await open_console(rules_tenant, "/knowledge", language="zh")
    await console.click("导入文件")
    await console.upload("faq.pptx", "slides")
    await console.sees("不能导入 .pptx 文件；请另存为 xlsx")
    await console.upload("faq.csv", f"问题,答案\n有早餐吗,\n{MARKUP[:10]},甲\n{MARKUP[:10]},甲\n能停车吗,能\n")
    await console.sees("答案是空的")
    await console.sees(f"“{MARKUP[:10]}”与第 3 行重复")

    await console.go("/knowledge")
    await console.click("新建知识")
    await console.fill({"title": "node", "text": "y"}, console.dialog)
    await console.click("保存")
    await console.sees("已有标题为“node”的条目", console.field("title"))
