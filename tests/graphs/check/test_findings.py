import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.errors import Invalid
from graphs.check import checked, examine, parse

DATE = {"name": "date", "type": "date", "ask": "哪天？"}
BUY = {"name": "buy", "description": "Wants to buy."}
ASK = {"id": "ask", "type": "collect_info", "goals": ["date"]}


def say(id="say", text="好", **fields):
    return {"id": id, "type": "message", "text": text, **fields}


def wait(id="pause", **fields):
    return {"id": id, "type": "wait", **(fields or {"duration": "1h"})}


def edge(source, to, **fields):
    return {"from": source, "to": to, **fields}


def task(name="note", **fields):
    return {"name": name, "intents": ["buy"], "action": {"type": "ticket", "reason": "x"}, **fields}


def flow(*nodes, more=(), **fields):
    """The nodes in a chain after `start`, with `more` edges."""
    ids = ["start", *(node["id"] for node in nodes)]
    return {
        "slug": "flow",
        "name": "Flow",
        "default_worker": "desk",
        "workers": [{"name": "desk", "duty": "All."}],
        "goals": [DATE],
        "intents": [BUY],
        "nodes": [{"id": "start", "type": "start"}, *nodes],
        "edges": [*map(edge, ids, ids[1:]), *more],
    } | fields


def findings(document):
    workflow, found = parse(document)
    return examine(workflow) if workflow else found


def sop(*days):
    return {"id": "sop", "type": "sop_execute", "touches": [{"day": day, "text": "在吗"} for day in days]}


LOOP = {"id": "each", "type": "loop", "over": "[1, 2]", "save_as": "item"}
SPLIT = {"id": "split", "type": "ab_split", "arms": {"a": 1, "b": 1}}
ONE_ARM = [edge("start", "split"), edge("split", "say", exit="a")]
GOALS = [
    DATE,
    {"name": "size", "type": "integer", "ask": "?"},
    {"name": "day", "type": "choice", "choices": ["2027-05-01", "2027-06-01"], "ask": "?"},
    {"name": "tier", "type": "choice", "choices": [128, 256], "ask": "?"},
]


def picking(**fields):
    pick = {"id": "pick", "type": "recommend", **fields}
    return flow(pick, say(), more=[edge("pick", "say", exit="none")], goals=GOALS)


def branching(when):
    return flow(say(), more=[edge("start", "say", when=when)])


def leaving(way, **fields):
    return flow(wait(**fields), say(), more=[edge("pause", "say", exit=way)])


ERRORS = [
    (picking(date="size"), "pick", "date", "type integer; name a goal of the type date, such as `date`"),
    (picking(date="tier"), "pick", "date", "type choice"),
    (picking(party="date"), "pick", "party", "party or integer, such as `size`"),
    (picking(budget="day"), "pick", "budget", "money or integer"),
    (
        picking(type="order_success", product="'a'", party="date")
        | {"edges": [edge("start", "pick"), edge("pick", "say")]},
        "pick",
        "party",
        "type date",
    ),
    (leaving("replied", duration="1h"), "pause", "edges.2.exit", "set `reply`, or use `exit: elapsed`"),
    (leaving("elapsed", reply=True), "pause", "edges.2.exit", "set `duration` or `at`"),
    (leaving("event", reply=True), "pause", "edges.2.exit", "set `event`"),
    (flow(SPLIT, say(), edges=ONE_ARM), "split", "arms.b", "`exit: b`"),
    (branching("intent = 'a || b'"), "start", "edges.1.when", "; write `==` for `=`"),
    (
        branching("!message && 1 != 2 || 1 <= 2"),
        "start",
        "edges.1.when",
        "`not` for `!`, `and` for `&&`, `or` for `||`",
    ),
    (branching("message == '!' +"), "start", "edges.1.when", "correct it"),
    (flow(say(type="mesage")), "say", "type", "did you mean `message`"),
    (flow({"id": "say"}), "say", "type", "add a type"),
    (flow(say(txet="x")), "say", "txet", "did you mean `text`"),
    (flow(say(text="x" * 9000)), "say", "text", "shorten"),
    (flow(say(text={"zh": "好", "eng": "ok"})), "say", "text.eng", "did you mean `en`"),
    (flow({"id": "ask", "type": "collect_info"}), "ask", "goals", "add `goals`"),
    (flow({"id": "pause", "type": "wait"}), "pause", "", "set duration"),
    (flow(wait(duration=5)), "pause", "duration", "with its unit"),
    (flow(goals=[DATE | {"type": "dat"}]), None, "goals.date.type", "did you mean `date`"),
    (flow(say(), more=[edge("say", "say", wen="true")]), "say", "edges.1.wen", "did you mean `when`"),
    (flow(side_tasks=[task(action={"type": "ticket", "reason": "x", "tel": 1})]), "note", "action.tel", "`tell`"),
    (flow(workers=[{"name": "desk"}]), None, "workers.desk.duty", "add `duty`"),
    ([], None, "", "fields with values"),
    (flow(say(), say(), edges=[edge("start", "say")]), "say", "id", "an earlier node"),
    (flow(say("review")), "review", "id", "Lobster itself"),
    (flow(say("return")), "return", "id", "Lobster itself"),
    (flow(say("desk")), "desk", "id", "an earlier worker"),
    (flow(say(), side_tasks=[task("say")]), "say", "name", "an earlier node"),
    (flow(goals=[DATE, DATE]), None, "goals.date", "twice"),
    (flow(nodes=[say()]), None, "nodes", "no start"),
    (flow({"id": "again", "type": "start"}), "again", "type", "keep one"),
    (flow(say(), more=[edge("say", "sya")]), "say", "edges.1.to", "did you mean `say`"),
    (flow(say(), more=[edge("sya", "say")]), "sya", "edges.1.from", "did you mean `say`"),
    (flow(wait(), more=[edge("pause", "pause", exit="elapse")]), "pause", "edges.1.exit", "`elapsed`"),
    (flow(ASK, say(), more=[edge("ask", "say", exit="timeout")]), "ask", "edges.2.exit", "give it a `timeout`"),
    (flow(say(jumps=["gone"])), "say", "jumps", "no node `gone`"),
    (flow(say(stage="discovre")), "say", "stage", "`discover`"),
    (flow(ASK | {"goals": ["dates"]}), "ask", "goals.0", "did you mean `date`"),
    (flow(goals=[DATE, {"name": "b", "type": "money", "per": "date", "ask": "?"}]), None, "goals.b.per", "party"),
    (flow({"id": "fork", "type": "intent_route", "intents": ["by"]}), "fork", "intents", "`buy`"),
    (flow(side_tasks=[task(intents=["by"])]), "note", "intents", "`buy`"),
    (flow(side_tasks=[task(goals=["when"])]), "note", "goals.0", "no goal `when`"),
    (flow(side_tasks=[task(then="gone")]), "note", "then", "no node `gone`"),
    (flow(side_tasks=[task(action={"type": "judgment"})]), "note", "action.type", "not an action"),
    (flow(default_worker="dsk"), None, "default_worker", "`desk`"),
    (flow(workers=[{"name": "desk", "duty": "x", "tools": ["lookup"]}]), None, "workers.desk.tools", "lookup_order"),
    (flow({"id": "bye", "type": "end"}, say()), "bye", "edges.1", "remove the edge"),
    (flow(say(), more=[edge("start", "say")]), "start", "edges.1", "both the default"),
    (flow(say(), edges=[]), "say", "id", "nothing leads here"),
    (flow(say(text="{{ goals.dat }}")), "say", "text", "did you mean `date`"),
    (flow(say(text="{{ date }}")), "say", "text", "did you mean `goals.date`"),
    (flow(say(text={"zh": "好", "en": "{{ contact.nmae }}"})), "say", "text.en", "`name`"),
    (flow(say(text={"zh": "好", "segments": {"vip": "{{ vars.x }}"}})), "say", "text.segments.vip", "no variable"),
    (flow(say(text="{{ parties.date.adult }}")), "say", "text", "no party goal"),
    (flow(say(text="{{ 9 ** 9 }}")), "say", "text", "not compute"),
    (flow(say(text="{% if %}")), "say", "text", "not valid"),
    (flow(goals=[DATE | {"ask": "{{ brnd }}"}]), None, "goals.date.ask", "`brand`"),
    (flow(wait(at="09:00", date="vars.day")), "pause", "date", "no variable `day`"),
    (flow(say(), more=[edge("start", "say", when={"not": "vars.x"})]), "start", "edges.1.when", "no variable `x`"),
    (flow(side_tasks=[task(when="stage == quote")]), "note", "when", "no name `quote`"),
    (flow(say(), more=[edge("say", "say")]), "say", "edges", "without waiting"),
    (flow(ASK, more=[edge("ask", "ask")]), "ask", "edges", "ask → ask"),
    (flow(wait(), more=[edge("pause", "pause", exit="failed")]), "pause", "edges", "without waiting"),
    (flow(LOOP, more=[edge("each", "each", exit="done")]), "each", "edges", "without waiting"),
]
CHASE = wait(reply=True, timeout="1h")
HAGGLE = {"type": "coupon", "haggle": True, "timeout": "1h"}
WARNINGS = [
    (
        flow(LOOP, say(), edges=[edge("start", "each"), edge("each", "say", exit="each")]),
        "each",
        "edges",
        "never leads",
    ),
    (flow(wait(event="payed")), "pause", "event", "did you mean `paid`"),
    (flow(wait(event=["paid", "tagegd"])), "pause", "event", "did you mean `tagged`"),
    (branching("message and intent == 'by'"), "start", "edges.1.when", "did you mean `buy`"),
    (branching("stage not in ['discover', 'quote']"), "start", "edges.1.when", "never `quote`"),
    (branching({"not": {"field": "intent", "op": "in", "value": ["by"]}}), "start", "edges.1.when", "`buy`"),
    (flow(side_tasks=[task(action=HAGGLE)]), "note", "action.timeout", "ignored"),
    (flow(ASK | {"timeout": "1h"}), "ask", "edges", "exit: timeout"),
    (flow(sop(0, 1, 3)), "sop", "touches.2", "48 hours"),
    (flow(sop(0, 0, 1, 1, 1, 1)), "sop", "touches.5", "5 unanswered"),
    (flow(wait(duration="2d"), wait("more"), say()), "say", "text", "48 hours"),
    (flow(say(), CHASE, more=[edge("pause", "say", exit="timeout")]), "say", "text", "5 unanswered"),
]
SOUND = [
    picking(date="date", party="size", budget="size"),
    picking(date="day", budget="tier"),
    leaving("elapsed", at="00:00"),
    flow(SPLIT, say(), edges=[*ONE_ARM, edge("split", "say")]),
    flow(wait(event=["paid", "unpaid", "signed", "order_created"])),
    branching("intent in ['buy', null] and 'discover' == stage and 'bu' in intent"),
    flow(nodes=[], edges=[]),
    flow(sop(0, 1, 1, 2, 2)),
    flow(wait(duration="9d"), wait("hear", reply=True), say()),
    flow(wait(), *(say(f"line_{n}") for n in range(8))),
    flow(say(), wait(reply=True), more=[edge("pause", "say")]),
    flow(say(jumps=["a"]), say("a"), say("b"), edges=[edge("start", "say")], side_tasks=[task(then="b")]),
    flow(say(text="{% for tag in contact.tags %}{{ loop.index }}{{ tag }}{% endfor %}{{ contact.profile.age }}")),
    flow(
        LOOP,
        say(text="{{ vars.item }}"),
        edges=[edge("start", "each"), edge("each", "say", exit="each"), edge("say", "each")],
    ),
    flow(workers=[{"name": "desk", "duty": "x", "tools": ["api:stock", "mcp:crm/find"]}]),
    flow(
        {"id": "sub", "type": "sub_workflow", "workflow": "child", "document": {"x": 1}},
        say(text="{{ vars.x }}"),
        more=[edge("sub", "say", exit="stopped")],
    ),
]


@pytest.mark.parametrize(("document", "node", "field", "words"), ERRORS)
def test_one_fault_gives_one_error_with_its_node_field_and_mend(document, node, field, words):
    (found,) = findings(document)
    assert (found.level, found.node, found.field) == ("error", node, field)
    assert words in str(found)


@pytest.mark.parametrize(("document", "node", "field", "words"), WARNINGS)
def test_a_doubtful_workflow_passes_with_a_warning(document, node, field, words):
    (found,) = examine(checked(document))
    assert (found.level, found.node, found.field) == ("warning", node, field)
    assert words in str(found)


@pytest.mark.parametrize("document", SOUND)
def test_a_sound_workflow_has_no_findings(document):
    assert findings(document) == []


def test_a_refusal_has_one_finding_on_each_line():
    with pytest.raises(Invalid) as refusal:
        checked(flow(say(stage="gone"), more=[edge("say", "two\nlines")]))
    assert [line.split(",")[0] for line in str(refusal.value).splitlines()] == ["error: node `say`"] * 2


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.sampled_from(["", "say", "message", "type", "{{", "a b"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["id", "type", "zh", "all"]), inner),
    max_leaves=4,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.data())
def test_any_value_in_any_place_gives_findings_and_never_a_crash(data):
    document = flow(say(), dict(ASK), sop(1), side_tasks=[task(when={"not": "true"})], goals=[dict(DATE)], intents=[])
    place = document
    while True:
        key = data.draw(st.sampled_from(list(place) if isinstance(place, dict) else range(len(place))))
        if not (place[key] and isinstance(place[key], dict | list) and data.draw(st.integers(0, 4))):
            break
        place[key] = place[key].copy()
        place = place[key]
    place[key] = data.draw(JSON)
    assert all(found.problem and found.mend for found in findings(document))
