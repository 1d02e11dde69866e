"""Every word that a model is told comes from the catalogue, where a tenant can change it."""

import re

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
