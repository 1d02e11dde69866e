"""What the fuzzers have found. The long texts are such that a square would take many minutes."""

import jsonschema_rs
import pytest

from channels.mail.quotes import html_text
from channels.registry import channel_type
from domain.errors import Invalid
from domain.goals import read_choice
from domain.proposals import impersonal
from evals.fuzz import platforms
from guards.attribution import prices_named
from tests.harness import ok

DIGITS = "1" * 300_000


def test_a_run_of_digits_is_read_in_one_pass():
    assert read_choice(f"{DIGITS} 3号", ["2日出发", "3日出发"]) == 1
    assert prices_named("是的", DIGITS, ["三亚游1元"]) == set()


def test_any_number_of_order_numbers_is_blanked_in_one_pass():
    assert impersonal(" ".join(f"AB{n}" for n in range(100, 2100)), ["AB10"]) == " ".join(["***"] * 2000)


def test_a_mail_of_nested_tags_keeps_its_words():
    assert html_text("<p>first</p>" + "<div>" * 190_000 + "1 < 2<br>last") == "first\n1 < 2 last"


@pytest.mark.parametrize("seconds", [10**12, 10**17, -(10**17), 10**30])
def test_a_wechat_message_from_no_possible_time_is_invalid(seconds):
    sample = platforms.samples("platforms")["channels"]["wechat_oa"]
    call = platforms.webhook("wechat_oa", "http://lobster.invalid", sample["payloads"][0] | {"CreateTime": seconds})
    with pytest.raises(Invalid):
        channel_type("wechat_oa").open(sample["config"], None).receive(call)


async def test_a_refusal_and_a_time_of_day_are_as_the_description_says(rules_tenant):
    http = rules_tenant.http
    described = ok(await http.get("/openapi.json"))
    responses = described["paths"]["/api/settings"]["patch"]["responses"]
    assert set(responses) == {"200", "4XX"}
    shift = {"inbox": {"hours": [{"start": "09:00", "end": "18:00"}]}}
    for body, status, name in ((shift, 200, "200"), ({"language": "?"}, 422, "4XX")):
        response = await http.patch("/api/settings", json=body)
        schema = responses[name]["content"]["application/json"]["schema"] | {"components": described["components"]}
        assert response.status_code == status
        jsonschema_rs.validate(schema, response.json(), validate_formats=True)
