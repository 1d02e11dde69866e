"""Nodes that reach out: notes, surveys and messages on other channels."""

from typing import Any

from domain.nodes.outreach import Care, ChannelMessage, EmailMessage, Question, QwMessage, SmsMessage, Survey
from domain.scores import is_request, read_score
from domain.state import Heard, Outcome
from nodes.outgoing import cleared, is_forbidden, unrepeated
from nodes.visit import HandOff, Leave, Next, NodeFailed, Runners, Stay, Visit
from storage import surveys
from storage.database import Scope
from tools import outreach
from tools.outside.holidays import holiday_on
from tools.outside.weather import forecast

_EXITS = {"done": "queued", "refused": "skipped", "not_found": "unreachable"}


async def care(node: Care, visit: Visit) -> Next:
    run, city = visit.run, visit.evaluate(node.city)
    day = {
        "weather": await forecast(run, city) if city and isinstance(city, str) else None,
        "holiday": holiday_on(run.now.date())[visit.state["memory"]["language"]],
    }
    name = run.contact["name"]
    note = visit.render(node.text, **day) if node.text else visit.phrase("care.note", name=name, **day)
    if run.may_reword:
        profile = run.settings.memory.shown(run.contact["profile"])
        facts = {"note": note, "name": name, "profile": profile, "today": visit.values["today"], **day}
        note = await run.compose(visit.phrase("compose.care", occasion=node.prompt), facts) or note
    visit.say(note)
    return Leave()


async def survey(node: Survey, visit: Visit) -> Next:
    # In the order of the questions. A skipped one is None.
    answers: list[Any] = visit.local.setdefault("answers", [])
    if visit.woken_by == "reply" and visit.heard:
        await _take_answer(node, visit, visit.heard, answers)
    names = [question.name for question in node.questions]
    visit.set(node.save_as, dict.fromkeys(names) | dict(zip(names, answers, strict=False)))
    if len(answers) < len(names):
        question = node.questions[len(answers)]
        scale = question.model_dump(include={"lowest", "highest"}) if question.kind == "score" else None
        visit.ask(visit.phrase("survey.question", question=visit.render(question.ask), scale=scale))
        return Stay(reply=True)
    visit.say(visit.render(node.thanks) if node.thanks else visit.phrase("survey.thanks"))
    return Leave()


async def _take_answer(node: Survey, visit: Visit, heard: Heard, answers: list[Any]) -> None:
    """A message that is no answer is left for a worker, and the question is asked again."""
    text, at = heard["text"], len(answers)
    question, before = node.questions[at], node.questions[at - 1]
    mended = read_score(text, before.lowest, before.highest) if at and before.kind == "score" else None
    if heard["command"] == "skip":
        answers.append(None)
        visit.consume()
    elif mended and mended.corrects:
        answers[-1] = await _store(visit, before, text, mended.value)
        visit.say(visit.phrase("survey.corrected", score=mended.value))
        visit.state["round"]["aside"] = mended.asks
    elif question.kind == "score" and (score := read_score(text, question.lowest, question.highest)):
        answers.append(await _store(visit, question, text, score.value))
        visit.state["round"]["aside"] = score.asks
    elif not _is_aside(visit, heard):
        if question.kind == "open":
            answers.append(await _store(visit, question, text, None))
        visit.consume()


def _is_aside(visit: Visit, heard: Heard) -> bool:
    is_greeting = visit.state["round"].get("small_talk") in ("greeting", "identity")
    is_task = any(heard["intent"] in task.intents for task in visit.run.workflow.side_tasks)
    return heard["is_question"] or is_greeting or is_task or is_request(heard["text"])


async def _store(visit: Visit, question: Question, text: str, score: int | None) -> int | str:
    run = visit.run
    answer = surveys.Answer(
        thread_id=run.thread_id,
        workflow_id=run.workflow_id,
        node=visit.node.id,
        visit=visit.cursor["visit"],
        question=question.name,
        contact_id=run.contact_id,
        score=score,
        out_of=None if score is None else question.highest,
        text=text,
        answered_at=run.now,
    )

    async def action(tx: Scope) -> Outcome:
        await tx.write(surveys.answered(answer))
        return {"task": answer.node, "status": "done", "data": {"question": question.name, "score": score}}

    # By message, since a later one can correct the answer.
    await visit.once(action, part=visit.messages[-1]["id"])
    return text if score is None else score


async def channel_message(node: ChannelMessage, visit: Visit) -> Next:
    if not (text := visit.render(node.text)):
        raise NodeFailed("the text came out empty")
    # A line break, which a customer's name could bring, would begin another header.
    subject = " ".join(visit.render(node.subject).split()) if isinstance(node, EmailMessage) else None
    run, state = visit.run, visit.state
    if is_forbidden(run, state, text) or is_forbidden(run, state, subject or ""):
        state["round"]["dropped"] = True
        return HandOff(run.reason("failure", cause="forbidden"), then="skipped")
    if node.purpose != "service":
        text = await unrepeated(run, state, text, everywhere=True)
    text, subject = cleared(run, state, text), subject and " ".join(cleared(run, state, subject).split())

    async def send(tx: Scope) -> Outcome:
        if not text:
            return {"task": outreach.NAME, "status": "refused", "data": {"reason": "it repeats a recent message"}}
        return await outreach.send(tx, run, run.contact, node.CHANNEL, node.purpose, text, subject)

    outcome = await visit.once(send)
    visit.detail |= outcome["data"]
    return Leave(_EXITS[outcome["status"]])


RUNNERS: Runners = {
    Care: care,
    Survey: survey,
    **dict.fromkeys((QwMessage, SmsMessage, EmailMessage), channel_message),
}
