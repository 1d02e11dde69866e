"""Retrying a run that names no thread."""

import asyncio

import pytest

from tests.harness import last_values, ok, said


async def count(tenant, path):
    return len(ok(await tenant.http.get(f"/api/{path}"))["items"])


@pytest.mark.parametrize("role", ["admin", "client"])
async def test_a_retry_by_any_call_gets_the_first_result_and_makes_no_second_ticket_or_contact(rules_tenant, role):
    runs, given = (await rules_tenant.as_role(role)).sdk.runs, said("我要退款", "m-1")
    contacts = await count(rules_tenant, "contacts")
    first, twin = await asyncio.gather(*(runs.wait(None, "support", input=given) for _ in range(2)))
    streamed = last_values([part async for part in runs.stream(None, "support", input=given)])
    created = await runs.create(None, "support", input=given)
    assert first == twin == streamed == await runs.join(created["thread_id"], created["run_id"])
    assert (await count(rules_tenant, "tickets"), await count(rules_tenant, "contacts")) == (1, contacts + 1)


async def test_the_same_id_from_another_key_or_contact_or_with_other_words_is_no_retry(rules_tenant):
    ours, theirs = rules_tenant.sdk.runs, (await rules_tenant.as_role("bridge")).sdk.runs
    sendings = [(ours, "a", "你好"), (ours, "b", "你好"), (theirs, "a", "你好"), (ours, "a", "运费多少")]
    made = [
        await runs.create(None, "support", input=said(text, "1"), metadata={"contact_id": contact})
        for runs, contact, text in sendings
    ]
    assert len({run["thread_id"] for run in made}) == len(sendings)
