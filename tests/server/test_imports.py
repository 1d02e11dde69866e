"""Imports through the API and the command line."""

import asyncio
import json
import signal

import psycopg
import pytest

from domain.imports import AT_ONCE_RECORDS, FILE_BYTES
from domain.words import PATTERNS_A_LIST
from evals.files import pdf, xlsx
from tests.harness import DEMO_KEY, Server, Tenant, command, eventually, ok


@pytest.fixture
def it(rules_tenant):
    return rules_tenant


async def send(tenant, data, kind="knowledge", name="file.csv", to="import", **mapping):
    form = {"mapping": json.dumps(mapping)} if mapping else {}
    return await tenant.http.post(f"/api/{kind}/{to}", files={"file": (name, data)}, data=form)


async def imported(*arguments, **options):
    response = await send(*arguments, **options)
    assert response.status_code == 200, response.text
    return response.json()


async def listed(tenant, path):
    return ok(await tenant.http.get(f"/api/{path}", params={"limit": 1000}))["items"]


async def entries(tenant):
    return {entry["title"]: entry["text"] for entry in await listed(tenant, "knowledge/entries")}


async def best(tenant, query):
    hits = ok(await tenant.http.post("/api/knowledge/search", json={"query": query}))["hits"]
    return hits[0]["text"] if hits else None


async def roll_back(tenant, job):
    return await tenant.http.post(f"/api/imports/{job['id']}/rollback")


async def test_an_imported_faq_answers_customers_at_once_and_its_skipped_rows_are_listed(it):
    text = '问题,答案,相似问\r\n有没有停车位,地下\0二层免费停车,"车停哪里\n能停车吗"\r\n没有答案,\r\n,没有问题\r\n'
    job = await imported(it, text.encode("gb18030"))
    assert (job["imported"], job["skipped"], job["version"], job["status"]) == (1, 2, 1, "done")
    assert [(row["row"], row["cause"]) for row in job["skipped_rows"]] == [(3, "答案 is empty"), (4, "问题 is empty")]
    assert "地下二层免费停车" in (await (await it.thread()).say("车停哪里")).reply
    first = ok(await it.http.get(f"/api/imports/{job['id']}/skipped?limit=1"))
    second = ok(await it.http.get(f"/api/imports/{job['id']}/skipped?limit=1&cursor={first['next']}"))
    assert (first["items"] + second["items"], second["next"]) == (job["skipped_rows"], None)


async def test_a_preview_shows_the_columns_and_the_effect_and_stores_nothing(it):
    before, text = await entries(it), "客户说,我们说\n甲,一\n乙,\n"
    (sheet,) = (await imported(it, text, to="import/preview"))["sheets"]
    assert ([column["field"] for column in sheet["columns"]], sheet["sample"][0]) == ([None, None], ["甲", "一"])
    found = await imported(it, text, to="import/preview", 客户说="question", 我们说="answer")
    assert (found["added"], found["skipped"], found["records"][0]["text"]) == (1, 1, "一")
    assert (await entries(it), await listed(it, "imports")) == (before, [])


async def test_a_bad_upload_is_refused_with_its_cause_and_changes_nothing(it):
    before = await entries(it)
    for response, status, cause in [
        (await send(it, xlsx([["问题", "答案"], ["甲", "一"]])[:-300], name="cut.xlsx"), 422, "damaged"),
        (await send(it, pdf([]), name="scan.pdf"), 422, "scan"),
        (await send(it, b"x" * (FILE_BYTES + 1)), 413, "larger than 20,000,000"),
        (await send(it, "问题,答案\n甲,一", to="import?dry_run=true"), 422, "dry_run"),
        (await send(it, "问题,答案\n甲,一", 问题=1), 422, "mapping"),
        (await it.http.post("/api/knowledge/import", json={}), 422, "multipart"),
        (await send(await it.as_role("agent"), "问题,答案\n甲,一"), 403, "`manage`"),
    ]:
        assert (response.status_code, cause in response.json()["detail"]) == (status, True), response.text
    assert (await entries(it), await listed(it, "imports")) == (before, [])


async def test_versions_roll_back_newest_first_and_keep_what_was_edited_since(it):
    before = await entries(it)
    first = await imported(it, "问题,答案,已审核\n停车收费吗,免费,是\n几点开门,九点,是\n")
    second = await imported(it, "问题,答案\n停车收费吗,每小时五元\n几点开门,九点\n能带宠物吗,不能\n")
    assert [second[name] for name in ("version", "added", "changed", "unchanged")] == [2, 1, 1, 1]
    approved = {entry["title"] for entry in await listed(it, "knowledge/entries") if entry["approved"]}
    assert approved == {"几点开门"}
    assert {change["key"] for change in await listed(it, f"imports/{second['id']}/changes")} == {
        "停车收费吗",
        "能带宠物吗",
    }
    assert "version 2" in (refused := await roll_back(it, first)).text
    assert refused.status_code == 409
    ok(await it.http.post("/api/knowledge/entries", json=[{"title": "能带宠物吗", "text": "小型犬可以"}]))
    for _ in range(2):
        undone = ok(await roll_back(it, second))
        assert (undone["status"], undone["undone"], undone["kept"]) == ("rolled_back", 1, 1)
    assert await best(it, "停车收费吗") == "免费"
    ok(await roll_back(it, first))
    assert await entries(it) == before | {"能带宠物吗": "小型犬可以"}
    assert [(job["version"], job["status"]) for job in await listed(it, "imports")] == [
        (n, "rolled_back") for n in (2, 1)
    ]


async def test_a_new_edition_of_a_document_replaces_the_old_ones_passages(it):
    before = await entries(it)
    await imported(it, "# 停车\n免费\n# 宠物\n不能带", name="须知.md")
    second = await imported(it, "# 停车\n五元", name="须知.md")
    assert (second["imported"], second["removed"], await entries(it)) == (1, 1, before | {"须知 · 停车": "五元"})
    ok(await roll_back(it, second))
    assert await entries(it) == before | {"须知 · 停车": "免费", "须知 · 宠物": "不能带"}


async def test_a_price_list_changes_only_prices_and_lists_the_knowledge_that_it_outdates(it):
    def product(sku, name, *codes):
        variants = [{"code": code, "prices": {"adult": "88", "child": "8"}, "stock": 5} for code in codes]
        return {"sku": sku, "name": name, "description": "好", "variants": variants}

    catalogue = [product("A", "茶", "std"), product("B", "杯", "big", "small"), product("C", "壶", "std")]
    ok(await it.http.post("/api/products", json=catalogue))
    ok(await it.http.post("/api/knowledge/entries", json=[{"title": "茶价", "text": "88 元"}]))
    before = await listed(it, "products")
    job = await imported(it, "编码,名称,价格\nA,茶,¥98\nB,杯,10\n,壶,20\n0010,盘,30\n", "products")
    assert [(entry["title"], entry["sku"]) for entry in job["outdated"]] == [("茶价", "A")]
    assert [row["cause"].rsplit("; ")[-1] for row in job["skipped_rows"]] == ["add a variant_code", "add a sku column"]
    now = {each["sku"]: each for each in await listed(it, "products")}
    assert (set(now), now["A"]["description"], now["A"]["left"]) == ({"A", "B", "C", "0010"}, "好", {"std": 5})
    assert {fare: float(price) for fare, price in now["A"]["variants"][0]["prices"].items()} == {
        "adult": 98,
        "child": 8,
    }
    ok(await roll_back(it, job))
    assert await listed(it, "products") == before


async def test_imported_orders_can_be_looked_up_and_those_that_lobster_made_are_left_alone(it):
    ok(await it.http.post("/api/orders", json=[{"order_no": "OURS", "status": "unpaid"}]))
    it.server.sql("UPDATE orders SET basket = '[]' WHERE tenant_id = %s AND order_no = 'OURS'", it.id)
    before = await listed(it, "orders")
    rows = [
        "订单号,状态,快递单号,下单时间",
        "A-1024,已发货,YT77001,2027/1/2 9:00",
        "159001810629457001,待付款,,",
        "OURS,已付款,,",
    ]
    job = await imported(it, "\n".join(rows), "orders")
    assert (job["added"], job["changed"], "made by Lobster" in job["skipped_rows"][0]["cause"]) == (1, 1, True)
    assert "YT77001" in (await (await it.thread()).say("订单 A-1024 到哪了")).reply
    assert ok(await roll_back(it, job))["undone"] == 2
    assert await listed(it, "orders") == before


async def test_contacts_are_merged_and_neither_a_file_nor_a_rollback_opts_one_in(it):
    ok(await it.http.post("/api/contacts", json={"id": "c1", "name": "张三", "tags": ["老客"]}))
    ok(await it.http.post("/api/contacts/c1/opt-out"))
    before = await listed(it, "contacts")
    rows = [
        "客户编号,姓名,手机,标签,城市,退订",
        "c1,,13800000001,VIP,上海,否",
        ",李四,138 0000 0002,,,",
        "c3,王五,,,,是",
    ]
    job = await imported(it, "\n".join(rows), "contacts")
    now = {contact["id"]: contact for contact in await listed(it, "contacts")}
    assert now["c1"] == before[0] | {"phone": "13800000001", "tags": ["老客", "VIP"], "profile": {"城市": "上海"}}
    assert (now["13800000002"]["name"], now["c3"]["opted_out"]) == ("李四", True)
    ok(await roll_back(it, job))
    left, *others = await listed(it, "contacts")
    assert (left["id"], left["name"], left["opted_out"], others) == ("c3", None, True, before)


async def test_a_word_list_that_would_pass_its_limit_fails_and_leaves_nothing(it):
    def stored():
        return it.server.sql("SELECT word, severity FROM sensitive_words WHERE tenant_id = %s ORDER BY 2", it.id)

    job = await imported(it, "敏感词,级别\n稳赚不赔,高\n最好,\n", "sensitive-words")
    assert stored() == [("最好", 2), ("稳赚不赔", 3)]
    rows = [*(f"词{n},否" for n in range(2_000)), *(f"式{n}+,是" for n in range(PATTERNS_A_LIST + 1))]
    refused = await send(it, "\n".join(["敏感词,正则", *rows]), "sensitive-words")
    assert (refused.status_code, "at most 500 patterns" in refused.text) == (422, True)
    assert stored() == [("最好", 2), ("稳赚不赔", 3)]
    ok(await roll_back(it, job))
    assert stored() == []


async def test_imports_sent_together_are_saved_in_the_order_of_their_versions(it):
    jobs = await asyncio.gather(*(imported(it, f"问题,答案\n停车收费吗,{n} 元") for n in range(3)))
    versions = [job["version"] for job in jobs]
    assert (sorted(versions), await best(it, "停车收费吗")) == ([1, 2, 3], f"{versions.index(3)} 元")


async def test_the_command_imports_into_a_running_servers_database(it, tmp_path):
    (tmp_path / "faq.csv").write_text("客户说,答案\n停车收费吗,免费\n空的,\n")
    ((slug,),) = it.server.sql("SELECT slug FROM tenants WHERE id = %s", it.id)
    arguments = ["import", "faq.csv", "--tenant", slug, "--column", "客户说=question"]
    status, output = await command(*arguments, folder=tmp_path, LOBSTER_DATABASE_URL=it.server.database)
    assert status == 0, output
    assert all(part in output for part in ("100%", "Skipped row 3: 答案 is empty", "1 imported (1 added), 1 skipped"))
    assert await best(it, "停车收费吗") == "免费"


async def test_a_large_file_is_a_job_that_shows_progress_and_survives_a_kill(tmp_path, database):
    total = AT_ONCE_RECORDS + 1
    async with Server(tmp_path, database) as server:
        demo = Tenant(server, DEMO_KEY)
        # An uncommitted entry with one of the titles holds the import there.
        with psycopg.connect(database) as holder:
            holder.execute(
                """INSERT INTO knowledge_entries (tenant_id, title, text, similar_questions)
                   SELECT id, 'Q1000', '', '[]' FROM tenants"""
            )
            response = await send(demo, "\n".join(["问题,答案", *(f"Q{n},A{n}" for n in range(total))]))
            assert (response.status_code, response.json()["total"]) == (202, total)

            async def job_if(**wanted):
                job = ok(await demo.http.get(response.headers["location"]))
                return wanted.items() <= job.items() and job

            await eventually(lambda: job_if(status="running", done=1_000))
            await server.stop(signal.SIGKILL)
            holder.rollback()
        await server.start()
        job = await eventually(lambda: job_if(status="done"), 120)
        assert (job["imported"], job["added"], await best(demo, "Q20000")) == (total, total, "A20000")
