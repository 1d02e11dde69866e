"""The queue: assignment, claims, escalation, search, to-dos and live updates."""

import asyncio
import json
from contextlib import asynccontextmanager
from datetime import timedelta

import pytest

from graphs.dispatch import dispatch_tickets
from storage import queue
from tests.harness import Thread, eventually, ok
from tests.staff import give, hire, items


async def handed_off(tenant, contact="demo", text="转人工"):
    thread = await tenant.thread(contact, "support")
    thread.ticket = (await thread.say(text)).handoff["ticket_id"]
    return thread


async def dispatched(shop, thread, **later):
    shop.server.now += timedelta(**later)
    await dispatch_tickets(shop.server.engine.services)
    return ok(await shop.http.get(f"/api/tickets/{thread.ticket}"))


async def act(person, thread, action, **body):
    return await person.http.post(f"/api/tickets/{thread.ticket}/{action}", json=body)


async def test_a_ticket_goes_to_the_contacts_owner_and_then_to_whoever_has_least(shop):
    ann, bob = await hire(shop, "ann"), await hire(shop, "bob")
    first, second = await handed_off(shop, "a"), await handed_off(shop, "b")
    await give(shop, ann, "a", "b")
    assert [(await dispatched(shop, each))["assignee_name"] for each in (first, second)] == ["Ann", "Ann"]
    assert (await dispatched(shop, await handed_off(shop, "c")))["assignee_id"] == bob.staff_id
    ok(await ann.http.patch("/api/me", json={"available": False}))
    assert (await dispatched(shop, await handed_off(shop, "a")))["assignee_id"] == bob.staff_id
    assert {ticket["contact_id"] for ticket in await items(bob, "inbox")} == {"a", "c"}


async def test_a_ticket_waits_until_someone_signs_in_and_is_freed_when_they_are_disabled(shop):
    ann = await hire(shop, "ann")
    ok(await ann.http.post("/api/sign-out"))
    thread = await handed_off(shop)
    assert (await dispatched(shop, thread))["assignee_id"] is None
    bob = await hire(shop, "bob")
    assert (await dispatched(shop, thread))["assignee_id"] == bob.staff_id
    ok(await act(bob, thread, "claim"))
    ok(await shop.http.patch(f"/api/staff/{bob.staff_id}", json={"disabled": True}))
    assert (await dispatched(shop, thread))["assignee_id"] is None
    assert (await act(shop, thread, "transfer", to=bob.staff_id)).status_code == 422


async def test_two_staff_cannot_both_take_one_ticket(shop):
    people = [await hire(shop, name, data_scope="company") for name in ("ann", "bob", "cat")]
    thread = await handed_off(shop)
    ann, bob, cat = people
    tries = await asyncio.gather(
        act(ann, thread, "claim"),
        act(bob, thread, "claim"),
        cat.http.post(f"/api/threads/{thread.id}/reply", json={"text": "我来"}),
    )
    assert sorted(each.status_code for each in tries) == [200, 409, 409]
    winner, loser, _ = sorted(people, key=lambda person: tries[people.index(person)].status_code)
    assert ("我来" in (await thread.state()).texts) is (winner is cat)
    for action in ("close", "transfer"):
        assert (await act(loser, thread, action)).status_code == 409
    ok(await act(winner, thread, "transfer", to=loser.staff_id))
    assert (await act(winner, thread, "claim")).status_code == 409
    assert ok(await act(loser, thread, "close"))["status"] == "closed"
    assert (await act(loser, thread, "claim")).status_code == 409


async def test_an_agent_reaches_a_waiting_or_assigned_contact_only_while_the_ticket_is_open(shop):
    ann, bob = await hire(shop, "ann"), await hire(shop, "bob")
    thread = await handed_off(shop)
    assert len(await items(ann, "inbox")) == len(await items(bob, "tickets")) == 1
    ok(await act(ann, thread, "claim"))
    assert await items(bob, "inbox") == await items(bob, "orders") == await items(bob, "inbox/chats") == []
    assert (await act(bob, thread, "claim")).status_code == 404
    assert (await Thread(ann, thread.id).state()).handoff
    assert [ok(await each.http.get("/api/inbox/counts"))["all"] for each in (ann, bob)] == [1, 0]
    await Thread(ann, thread.id).staff("handback")
    assert (await ann.http.get(f"/threads/{thread.id}")).status_code == 404


async def test_an_overdue_ticket_is_escalated_once_moves_on_and_never_closes(shop):
    await hire(shop, "ann")
    await hire(shop, "bob")
    ignored, answered = await handed_off(shop, "a"), await handed_off(shop, "b")
    offered = await dispatched(shop, ignored)
    await answered.staff("reply", text="您好")
    assert (await dispatched(shop, ignored, minutes=9))["escalated_at"] is None
    late = await dispatched(shop, ignored, minutes=1)
    assert late["assignee_id"] not in (None, offered["assignee_id"])
    assert [ticket["id"] for ticket in await items(shop, "inbox", view="overdue")] == [ignored.ticket]
    assert await dispatched(shop, ignored, days=30) == late


async def test_the_queue_puts_unanswered_urgent_and_old_tickets_first_across_pages(shop):
    answered, old, new = [await handed_off(shop, name) for name in "abc"]
    urgent = await handed_off(shop, "d", "我不想活了")
    await answered.staff("reply", text="您好")
    first = ok(await shop.http.get("/api/inbox", params={"limit": 2}))
    rest = await items(shop, "inbox", cursor=first["next"])
    assert [ticket["id"] for ticket in first["items"] + rest] == [each.ticket for each in (urgent, old, new, answered)]
    assert rest[-1]["last_message"]["content"] == "您好"


async def test_chats_are_searched_by_what_was_said_and_by_contact(shop):
    ok(await shop.http.post("/api/contacts", json={"id": "a", "name": "王小明", "phone": "13800001111"}))
    one, other = await shop.thread("a", "support"), await handed_off(shop, "b", "100%_Cotton 转人工")
    await one.say("运费多少")
    await (await shop.thread("c", "support", sandbox=True)).say("运费多少")

    async def found(**params):
        return [chat["thread_id"] for chat in await items(shop, "inbox/chats", **params)]

    assert await found() == [one.id, other.id]
    assert await found(q="运费") == await found(q="小明") == await found(q="0000111") == [one.id]
    assert await found(q="運費") == await found(q="００００１１１") == [one.id]
    assert await found(q="ＣＯＴＴＯＮ") == [other.id]
    assert await found(q="%_cot") == await found(q="%") == await found(with_staff=True) == [other.id]
    assert (await items(shop, "inbox/chats", q="运费多少"))[0]["match"]["author"] == "customer"


@pytest.mark.parametrize("bound", ["SEARCHED_CHATS", "SEARCHED_TURNS"])
@pytest.mark.parametrize("limit", [1, 100])
async def test_a_search_reads_a_stretch_of_chats_at_a_time_and_misses_none(shop, monkeypatch, bound, limit):
    monkeypatch.setattr(queue, bound, 2)
    chats = [await shop.thread(str(place), "support") for place in range(5)]
    for chat, text in zip(chats, ["发票 needle", "needle", "needle", "你好", "你好"], strict=True):
        await chat.say(text)
    pages, after = [], {}
    while after is not None:
        found = ok(await shop.http.get("/api/inbox/chats", params={"q": "NEEDLE", "limit": limit, **after}))
        pages.append([chat["thread_id"] for chat in found["items"]])
        after = found["next"] and {"cursor": found["next"]}
    assert pages[0] == []
    assert [each for page in pages for each in page] == [chat.id for chat in chats[2::-1]]
    assert [chat["contact_id"] for chat in await items(shop, "inbox/chats", thread_id=chats[1].id)] == ["1"]


async def test_a_todo_goes_to_the_owner_follows_the_contact_and_can_be_assigned_and_done(shop):
    ann, bob = await hire(shop, "ann"), await hire(shop, "bob")
    await shop.thread("a")
    await give(shop, ann, "a")
    body = {"contact_id": "a", "text": "回访"}
    assert (await bob.http.post("/api/todos", json=body)).status_code == 404
    todo = ok(await shop.http.post("/api/todos", json=body))
    assert (todo["owner_name"], await items(bob, "todos")) == ("Ann", [])
    await give(shop, bob, "a")
    assert await items(ann, "todos") == []
    ok(await bob.http.patch(f"/api/todos/{todo['id']}", json={"owner_id": ann.staff_id}))
    assert ok(await ann.http.get("/api/inbox/counts"))["todos"] == 1
    assert ok(await ann.http.patch(f"/api/todos/{todo['id']}", json={"status": "done"}))["status"] == "done"
    assert await items(bob, "todos", status="open") == []


@asynccontextmanager
async def following(person):
    heard = []

    async def listen():
        async with person.http.stream("GET", "/api/inbox/events") as response:
            async for line in response.aiter_lines():
                if line.startswith("event: "):
                    kind = line[7:]
                elif line.startswith("data: "):
                    heard.append((kind, json.loads(line[6:]).get("id")))

    async def hears(*event):
        async def has_come():
            return event in heard

        await eventually(has_come, 15)
        return heard

    task = asyncio.create_task(listen())
    try:
        await hears("ready", None)
        yield hears
    finally:
        task.cancel()


async def test_live_updates_cross_processes_keep_to_the_data_scope_and_end_with_the_session(shop):
    ann, bob = await hire(shop, "ann"), await hire(shop, "bob", "manager")
    for person, contact in ((ann, "a"), (bob, "b")):
        await shop.thread(contact)
        await give(shop, person, contact)
    ok(await ann.http.patch("/api/me", json={"available": False}))
    async with following(ann) as hears:
        hidden = await handed_off(shop, "b")
        mine = await handed_off(shop, "a")
        await hears("ticket", mine.ticket)
        await mine.say("在吗")
        await hears("message", mine.id)
        # Another process is, to this stream, nothing but another connection to the database.
        insert = (
            "INSERT INTO todos (tenant_id, contact_id, kind, text, reason, due_at) VALUES (%s, 'a', '', '', '', now())"
        )
        ((todo,),) = shop.server.sql(f"{insert} RETURNING id", shop.id)
        assert ("ticket", hidden.ticket) not in await hears("todo", str(todo))
        ok(await ann.http.post("/api/sign-out"))
        await mine.staff("handback")
        await hears("error", None)


async def test_a_running_server_assigns_a_ticket_by_itself(rules_tenant):
    ann = await hire(rules_tenant, "ann")
    await handed_off(rules_tenant)
    await eventually(lambda: items(ann, "inbox", view="mine"))
