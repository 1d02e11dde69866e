"""Nodes that talk with the customer in this thread."""

from collections.abc import Sequence

from domain import limits
from domain.nodes import talk
from nodes.visit import Leave, Next, Runners, Stay, Visit
from tools import knowledge
from tools.base import Situation


async def message(node: talk.Message, visit: Visit) -> Next:
    for wording in filter(None, (node.text, *node.media)):
        visit.say(visit.render(wording))
    return Leave()


async def ai_chat(node: talk.AiChat, visit: Visit) -> Next:
    if visit.woken_by == "reply" and visit.heard:
        judged_done = node.done_when is not None and visit.heard["done"]
        if judged_done or (node.until and node.until.holds(visit.values)):
            return Leave()
    aim = visit.render(node.prompt)
    if visit.heard:
        visit.state["round"]["aims"].append(aim)
    if visit.woken_by == "entry":
        if node.text:
            visit.ask(visit.render(node.text))
        elif not visit.heard:  # No worker drafts when the customer has not spoken.
            visit.say(await visit.run.compose(aim, {"goals": visit.session["goals"]}) or "")
    elif node.text:
        visit.state["round"]["fallback"] = visit.render(node.text)
    return Stay(reply=True)


async def collect_info(node: talk.CollectInfo, visit: Visit) -> Next:
    return Stay(reply=True) if ask_for_missing(node.goals, visit) else Leave()


def ask_for_missing(names: Sequence[str], visit: Visit) -> bool:
    """Ask for the first of these goals that is neither known nor skipped. False when there is none."""
    goals = {goal.name: goal for goal in visit.run.workflow.goals}
    skipped: list[str] = visit.memo.setdefault("skipped", [])
    asked = visit.flow["asked"] or ""
    command = visit.heard["command"] if visit.woken_by == "reply" and visit.heard and asked in names else None
    # "No" to a question that need not be answered declines it, unless it was the answer.
    if command == "skip" or (command == "deny" and goals[asked].optional and asked not in visit.session["goals"]):
        visit.consume()
        if goals[asked].optional:
            skipped.append(asked)
        else:
            visit.say(visit.phrase("flow.required"))
    for name in names:
        if name not in visit.session["goals"] and name not in skipped:
            visit.ask(visit.render(goals[name].ask), goal=name)
            return True
    return False


async def knowledge_answer(node: talk.KnowledgeAnswer, visit: Visit) -> Next:
    query = visit.render(node.query) if node.query else visit.values["message"]
    if not query:
        return Leave("unknown")
    situation = Situation(visit.run, query, visit.messages, visit.state["memory"], ())
    found = (await knowledge.search(situation, knowledge.Arguments(query=query[: limits.MESSAGE_CHARS])))["data"]
    if not found["confident"]:
        return Leave("unknown")
    entry = found["sources"][0]
    visit.record({"task": node.id, "status": "done", "data": {"title": entry["title"]}})
    visit.set(node.save_as, {"title": entry["title"], "text": entry["text"]})
    visit.say(entry["text"])
    if (link := entry.get("attachment")) and link not in entry["text"]:
        visit.say(link)
    if node.query is None:
        visit.consume()
    return Leave("answered")


RUNNERS: Runners = {
    talk.Message: message,
    talk.AiChat: ai_chat,
    talk.CollectInfo: collect_info,
    talk.KnowledgeAnswer: knowledge_answer,
}
