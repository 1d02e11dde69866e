"""Every fenced example in the manual is run, or checked against the product, or listed here with the reason why not."""

import asyncio
import json
import re

import pytest

from channels.registry import channel_type
from domain.documents import read_document
from domain.outside.apis import Api
from domain.scenarios import Step
from evals.files import xlsx
from server.api.evaluations import NewEvaluation
from tests.commerce import tea
from tests.harness import DEMO_KEY, Server, Tenant, eventually, new_database, ok
from tests.manual import PAGES, ROOT, SETTINGS, Reader, bare, blocks, check_names, examples

# By how a command starts. Their settings, options, targets and modules must still exist.
NOT_RUN = {
    r"make |pip install|scripts/build-console|python3 -m venv": "It installs or builds.",
    r"python -m evals\.": "It is a benchmark.",
    r"python -m tests\.releases\.build": "It writes a release's fixture into the repository.",
    r"lobster (serve|worker)|langgraph dev|cd console && .* npm run dev": "It serves until it is stopped.",
    r"docker |for name in POSTGRES_PASSWORD": "It needs Docker.",
    r'curl "https://api\.telegram\.org': "It needs Telegram.",
    r"lobster eval$": "tests/evals/test_eval_command.py runs it.",
    r"python examples/bridge\.py": "tests/channels/test_bridge.py runs it, on a free port.",
    r"$": "It only gives settings.",
}
# By page and language.
NOT_CHECKED = {
    ("docs/architecture.md", ""): "It is a diagram.",
    ("docs/channels/openim.md", "yaml"): "It is OpenIM's own configuration.",
    ("docs/operating.md", "yaml"): "It is Prometheus's own configuration.",
    ("docs/clients.md", "js"): "tests/js/test_clients.py runs them.",
    ("docs/clients.md", "jsx"): "It is part of a page. tests/js/hooks.test.js runs the same calls.",
    ("docs/scenarios.md", "yaml"): "tests/evals/test_scenarios.py plays it.",
}
# What a chat answers to the lines that a page suggests.
ANSWERS = {
    "订单 A-1024 到哪了？": "SF1024001",
    "出差住宿标准是多少？": "500",
    "转人工": "ticket: T-",
    "就订这个 / 确认": "已为您下单",
    "How do I descale the kettle?": "citric acid",
    "水壶怎么除水垢？": "柠檬酸",
}
PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
WIDGET_SECRET = "s" * 32


async def a_thread(reader):
    """One that has had a turn."""
    thread = await Tenant(reader.server, DEMO_KEY).thread()
    return thread, await thread.say("我要退款，订单 A-1024")


def sent(method, path):
    async def check(reader, text):
        ok(await reader.http.request(method, path, content=text))

    return check


def fits(model):
    async def check(_reader, text):
        assert model(read_document(text.encode()))

    return check


async def streams_the_order(reader, text):
    code, output = await asyncio.to_thread(reader.execute, "python -", text)
    assert (code, "SF1024001" in output.splitlines()[-1]) == (0, True), output


async def is_a_message(reader, text):
    thread, _ = await a_thread(reader)
    message = json.loads(text.replace("iVBORw0...", PNG))
    ok(
        await reader.http.post(
            f"/threads/{thread.id}/runs/wait", json={"assistant_id": "support", "input": {"messages": [message]}}
        )
    )


async def is_a_command(reader, text):
    thread, _ = await a_thread(reader)
    assert ok(await reader.http.post(f"/threads/{thread.id}/commands", content=text))["type"] == "success"


async def is_a_runs_values(reader, text):
    shown, (_, real) = json.loads(text), await a_thread(reader)
    assert (shown.keys(), shown["session"].keys()) == (real.keys(), real["session"].keys())
    assert shown["messages"][0].keys() <= real["messages"][0].keys()
    assert shown["session"]["outcomes"][0].keys() == real.outcomes[-1].keys()


async def is_a_turns_log_line(reader, text):
    await a_thread(reader)

    async def logged():
        return re.findall(r".*A turn ended.*", reader.server.log.read_text())

    assert json.loads(text).keys() == json.loads((await eventually(logged))[-1]).keys()


async def is_an_audit_entry(reader, text):
    assert json.loads(text).keys() <= ok(await reader.http.get("/api/audit"))["items"][0].keys()


async def is_two_transcripts(reader, text):
    report = ok(await reader.http.post("/api/transcripts/import", files={"file": ("chats.txt", text.encode())}))
    assert (report["imported"], report["skipped"]) == (2, 0)


async def a_widget(reader):
    channel = {"type": "web", "assistant_id": "support", "config": {"secret": WIDGET_SECRET}}
    return ok(await reader.http.post("/api/channels", json=channel))


async def is_the_widgets_tag(reader, text):
    made = await a_widget(reader)
    tag = text.replace("https://lobster.example.com", reader.server.url).replace("CHANNEL_ID", made["id"])
    assert re.sub(r'\s+data-\w+="\w+"', "", tag).strip() == made["snippet"]
    script = (await reader.http.get(f"/chat/{made['id']}/widget.js")).text
    assert [name for name in re.findall(r"data-(\w+)=", tag) if name not in script] == []


async def signs_a_customer_in(reader, text):
    made, names = await a_widget(reader), {"secret": WIDGET_SECRET, "contact_id": "demo"}
    exec(text, names)
    customer = {"id": "demo", "expires": names["expires"], "signature": names["signature"]}
    assert ok(await reader.http.post(f"/chat/{made['id']}/visitors", json={"customer": customer}))["token"]


async def is_shop_yaml(reader, text):
    (reader.folder / "shop.yaml").write_text(text)


# What is done with a block that is not commands, by page and language.
CHECKS = {
    ("README.md", "python"): streams_the_order,
    ("README.zh.md", "python"): streams_the_order,
    ("docs/channels.md", "json"): is_a_message,
    ("docs/channels/web.md", "html"): is_the_widgets_tag,
    ("docs/channels/web.md", "python"): signs_a_customer_in,
    ("docs/clients.md", "json"): is_a_command,
    ("docs/commerce.md", "json"): sent("POST", "/api/products"),
    ("docs/evaluation.md", "json"): fits(NewEvaluation.model_validate),
    ("docs/evaluation.md", "yaml"): fits(lambda steps: [Step.model_validate(step) for step in steps]),
    ("docs/integrations.md", "json"): fits(Api.model_validate),
    ("docs/langgraph.md", "json"): is_a_runs_values,
    ("docs/memory.md", "json"): sent("PATCH", "/api/settings"),
    ("docs/operating.md", "json"): is_a_turns_log_line,
    ("docs/skills.md", "text"): is_two_transcripts,
    ("docs/staff.md", "json"): is_an_audit_entry,
    ("docs/workflows.md", "yaml"): is_shop_yaml,
    **{
        (f"docs/channels/{page.name}", "json"): fits(channel_type(page.stem).configured)
        for page in ROOT.glob("docs/channels/*.md")
        if page.stem != "going-live"
    },
}


async def with_tables(reader):
    (reader.folder / "faq.xlsx").write_bytes(xlsx([["问题", "答案"], ["能开发票吗", "可以。"]]))
    (reader.folder / "prices.csv").write_text("名称,团费\n青海湖六日游,3999\n")


async def with_a_scenario(reader):
    scenario = "name: Greets\nassistant: shop\nsteps: [{say: Hello, expect: {says: tasting}}]"
    (reader.folder / "tests.yaml").write_text(scenario)
    (reader.folder / "shop.yaml").write_text(blocks("docs/workflows.md", "yaml")[0])
    acme = ok(await reader.server.platform.post("/api/tenants", json={"slug": "acme", "name": "Acme"}))
    scenario = {"name": "Hands off", "assistant": "support", "steps": [{"say": "转人工", "expect": {"handoff": True}}]}
    ok(await reader.server.http(acme["api_key"]).post("/api/scenarios", json=scenario))


async def with_a_misspelt_goal(reader):
    text = blocks("docs/workflows.md", "yaml")[0].replace("goals.date", "goals.dat")
    (reader.folder / "shop.yaml").write_text(text)


async def with_a_patch_and_a_thread(reader):
    change = {"workflow": "support", "node": "hello", "wording": {"text": "Hello there."}}
    nodes = [{"id": "start", "type": "start"}, {"id": "hello", "type": "message", "text": "Hello."}]
    support = ok(await reader.http.get("/api/workflows/support/export", params={"format": "json"}))
    flow = support | {"slug": "greeter", "nodes": nodes, "edges": [{"from": "start", "to": "hello"}]}
    ok(await reader.http.post("/api/workflows", json=flow))
    ok(await reader.http.post("/api/patches", json={"kind": "wording", "change": change | {"workflow": "greeter"}}))
    reader.variables["THREAD"] = (await a_thread(reader))[0].id


async def with_a_paid_order(reader):
    ok(await reader.http.post("/api/products", json=[product := tea("100")]))
    item = {"sku": product["sku"], "variant": product["variants"][0]["code"], "quantity": 1}
    sale = {"contact_id": "demo", "items": [item], "total": "100"}
    number = ok(await reader.http.post("/api/payment-links", json=sale))["order_no"]
    ok(await reader.http.post(f"/api/orders/{number}/pay", json={"amount": "100"}))
    reader.stand_ins["L27030112345678"] = number


async def with_a_free_slug(reader):
    reader.stand_ins['"kettle"'] = '"another-kettle"'


# What a page takes for granted.
GIVEN = {
    "docs/api.md": with_a_free_slug,
    "docs/evaluation.md": with_a_scenario,
    "docs/importing.md": with_tables,
    "docs/learning.md": with_a_patch_and_a_thread,
    "docs/payments.md": with_a_paid_order,
    "docs/publishing.md": with_a_misspelt_goal,
}


@pytest.fixture(scope="module")
async def own_server(tmp_path_factory, cluster_url):
    """The examples change the demo tenant and the platform."""
    async with Server(tmp_path_factory.mktemp("manual"), new_database(cluster_url)) as it:
        yield it


@pytest.fixture
async def reader(own_server, tmp_path):
    yield Reader(own_server, tmp_path)
    # A page names a real provider, and no later turn may ask it.
    await own_server.platform.delete("/api/scenes/reply")


@pytest.mark.parametrize("page", [page for page in PAGES if "```" in (ROOT / page).read_text()])
async def test_a_pages_examples_work_in_their_order(page, reader, cluster_url):
    if page in GIVEN:
        await GIVEN[page](reader)
    for example in examples(page):
        if example.language == "sh":
            await run(reader, example, cluster_url)
        elif (kind := (page, example.language)) not in NOT_CHECKED:
            assert kind in CHECKS, f"add {kind} to CHECKS, or to NOT_CHECKED with the reason"
            await CHECKS[kind](reader, reader.filled_in(example.text))


async def run(reader, example, cluster_url):
    check_names(example.text)
    command = bare(example.text)
    if any(re.match(start, command) for start in NOT_RUN):
        return
    assert command.startswith(("curl ", "lobster ")), f"add `{command}` to NOT_RUN, with the reason"
    elsewhere = {}
    if command.startswith("lobster restore"):  # As on another machine, since this one's server is running.
        elsewhere = {"LOBSTER_DATABASE_URL": new_database(cluster_url), "LOBSTER_DATA_DIR": reader.folder}
    output = await reader.type(example, **elsewhere)
    assert [answer for line, answer in ANSWERS.items() if line in example.text and answer not in output] == []


def test_nothing_is_listed_that_the_manual_no_longer_has():
    found = [(page, example) for page in PAGES for example in examples(page)]
    assert {*CHECKS, *NOT_CHECKED} - {(page, example.language) for page, example in found} == set()
    commands = [bare(example.text) for _, example in found if example.language == "sh"]
    assert [start for start in NOT_RUN if not any(re.match(start, command) for command in commands)] == []
    assert [line for line in ANSWERS if not any(line in example.text for _, example in found)] == []


def test_both_readmes_link_to_every_page():
    for readme in ("README.md", "README.zh.md"):
        text = (ROOT / readme).read_text()
        assert [page for page in PAGES if re.fullmatch(r"docs/[^/]+", page) and f"({page})" not in text] == []


def test_every_setting_is_in_the_manual():
    text = "".join((ROOT / page).read_text() for page in PAGES)
    assert {name for name in SETTINGS if name not in text} == set()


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
