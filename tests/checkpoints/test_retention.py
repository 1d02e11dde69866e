from graphs import slimming


async def test_a_long_threads_checkpoints_stop_growing_and_it_still_resumes(rules_tenant):
    thread = await rules_tenant.thread()

    def stored():
        key = f"{rules_tenant.id}:{thread.id}"
        return [
            rules_tenant.server.sql(
                f"SELECT count(*), sum(pg_column_size(t)) FROM {table} t WHERE thread_id = %s", key
            )[0]
            for table in ("checkpoints", "checkpoint_blobs", "checkpoint_writes")
        ]

    sizes = []
    for turn in range(1, 201):
        await thread.say("到底怎么办" if turn == 200 else "订单 A-1024 到哪了？")
        if turn % 100 == 0:
            sizes.append(stored())
    for (rows_then, bytes_then), (rows_now, bytes_now) in zip(*sizes, strict=True):
        assert rows_now == rows_then
        assert (bytes_now or 0) <= 1.1 * (bytes_then or 0)
    history = await rules_tenant.sdk.threads.get_history(thread.id, limit=100)
    assert 10 <= len(history) <= 20
    assert all(len(state["values"]["messages"]) == 40 for state in history)
    assert (await thread.say("到底怎么办")).route == "human"


async def test_an_idle_thread_keeps_its_last_checkpoint_and_all_that_was_said(shop, monkeypatch):
    monkeypatch.setattr(slimming, "BATCH", 1)
    idle, also_idle, active = threads = [await shop.thread(assistant="support") for _ in range(3)]
    for thread in threads:
        for _ in range(3):
            await thread.say("运费多少")

    async def slim(*aged):
        shop.server.sql(
            "UPDATE threads SET updated_at = now() - interval '31 days' WHERE id = ANY(%s::uuid[])",
            [thread.id for thread in aged],
        )
        await slimming.slim_idle(shop.server.engine.services.db)
        return [len(await shop.sdk.threads.get_history(thread.id)) for thread in threads]

    before = await shop.sdk.threads.get_state(idle.id)
    assert await slim(idle, also_idle) == [1, 1, 3]
    assert (await shop.sdk.threads.get_state(idle.id))["values"] == before["values"]
    first = (await shop.sdk.runs.list(idle.id))[-1]
    assert len((await shop.sdk.runs.join(idle.id, first["run_id"]))["messages"]) == 2
    assert shop.server.sql("SELECT count(trail) FROM runs WHERE thread_id = %s", idle.id) == [(0,)]

    await idle.say("运费多少")
    assert len((await shop.sdk.threads.get_state(idle.id))["values"]["messages"]) == 8
    assert await slim(active) == [2, 1, 1]
    assert await slim(idle) == [1, 1, 1]


async def test_the_logs_of_a_thread_go_after_half_a_year_of_silence_and_its_transcript_stays(shop):
    await shop.publish([{"id": "hello", "type": "message", "text": "您好"}])
    for days in (179, 181):
        await (thread := await shop.thread()).say("你好")
        shop.server.sql("UPDATE threads SET updated_at = now() - %s * interval '1 day' WHERE id = %s", days, thread.id)
    await slimming.slim_idle(shop.server.engine.services.db)
    kept = "SELECT count(DISTINCT thread_id), bool_or(thread_id = %s) FROM {} WHERE tenant_id = %s"
    assert shop.server.sql(kept.format("node_logs"), thread.id, shop.id) == [(1, False)]
    assert shop.server.sql(kept.format("messages"), thread.id, shop.id) == [(2, True)]
