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
