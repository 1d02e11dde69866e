"""Every word that a model is told comes from the catalogue, where a tenant can change it."""

import ast
import re
from pathlib import Path

import pytest

from evals.scripted.steps import text_of
from prompts.catalogue import defaults
from tests.harness import ok
from tests.prompts.triggers import FOR_PEOPLE, TRIGGERS

FOR_MODELS = {key for key in defaults() if key.partition(".")[0] not in FOR_PEOPLE}
EDIT = re.compile(r"§([\w.]+)")
# What an edit wraps, and data in its tags.
ACCOUNTED_FOR = re.compile(r"§[\w.]+«[^«»]*»|<(\w+)>.*?</\1>", re.DOTALL)


def test_every_prompt_for_a_model_has_a_trigger():
    assert set().union(*TRIGGERS.values()) == FOR_MODELS, "add a trigger, or a prefix for people, to triggers.py"


def test_no_string_in_the_source_speaks_to_a_model():
    """This finds a prompt that has no entry at all, and so no trigger."""
    speaks = re.compile(
        r"\bYou (?:are|will|must)\b|\bYour (?:task|job)\b"
        r"|\b(?:Output|Reply|Respond|Answer) (?:only|in JSON|with (?:a |one )?JSON)\b|你是|你的任务|只输出|请输出"
    )
    packages = [init.parent for init in Path(__file__).parents[2].glob("*/__init__.py")]
    found = []
    for path in (
        path for package in packages if package.name not in ("tests", "evals") for path in package.rglob("*.py")
    ):
        if speaks.search(source := path.read_text()):
            nodes = list(ast.walk(ast.parse(source)))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            strings = (node for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
            found += [f"{path}:{node.lineno}" for node in strings if speaks.search(str(node.value))]
    assert not found


def unaccounted(text):
    while (rest := ACCOUNTED_FOR.sub("", text)) != text:
        text = rest
    return text.strip()


def descriptions(value):
    if isinstance(value, dict):
        yield from [value["description"]] if isinstance(value.get("description"), str) else []
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from descriptions(item)


@pytest.mark.parametrize("trigger", TRIGGERS, ids=lambda trigger: trigger.__name__)
async def test_an_edit_is_in_the_next_request_and_no_other_instruction_is(model_shop, model, trigger):
    def edited(key):
        return f"§{key}«{' '.join(f'{{{{ {name} }}}}' for name in defaults()[key].variables)}»"

    # The trigger's own go through the API. The rest only have to be out of the way.
    others = FOR_MODELS - TRIGGERS[trigger]
    insert = (
        "INSERT INTO prompts (tenant_id, language, key, text) SELECT %s, 'zh', * FROM unnest(%s::text[], %s::text[])"
    )
    model_shop.server.sql(insert, model_shop.id, list(others), list(map(edited, others)))
    for key in TRIGGERS[trigger]:
        ok(await model_shop.http.put(f"/api/prompts/{key}/zh", json={"text": edited(key)}))

    await trigger(model_shop, model)

    calls = [call for call in model.calls if "§" in str(call.body)]
    sent = [text_of(message) for call in calls for message in call.body["messages"]]
    told = [text for call in calls for text in (call.system, *descriptions(call.body.get("tools")))]
    assert TRIGGERS[trigger] <= set(EDIT.findall(" ".join([*sent, *told])))
    assert not [rest for text in told if (rest := unaccounted(text))], "this text is not in the catalogue"
