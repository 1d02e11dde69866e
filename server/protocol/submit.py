"""From the body of a run to an accepted run."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import timedelta
from uuid import UUID, uuid4, uuid5

import orjson
from pydantic import TypeAdapter, ValidationError
from yarl import URL

from domain.documents import findings
from domain.errors import Forbidden, Invalid, NotFound
from domain.flow import Trigger
from domain.messages import Message
from domain.outside.base import Url
from graphs import branches
from graphs.accept import Sending
from graphs.compiler import compiled
from graphs.progress import Submitted
from graphs.snapshot import Published, Snapshot
from server.auth import Member
from server.protocol.run_requests import RunCommand, RunRequest, Said
from server.protocol.threads import open_thread
from storage import approvals, media, run_webhooks, runs, threads, transcript
from storage.database import Write
from storage.runs import NewRun, Options
from tools.outside.http import is_plainly_private

# Long enough for the client of a thread-less run to read its result.
LINGER = timedelta(minutes=1)

_NOT_HISTORY = "input.messages: a run can add only customer messages, after any that its thread has already"
_URL = TypeAdapter[str](Url)


async def submit(member: Member, thread_id: UUID | None, body: RunRequest) -> Submitted:
    """With no thread, on a new one."""
    body.require_allowed(member.caller)
    if body.command and thread_id:
        return await _decide(member, thread_id, body)
    return (await _submit_all(member, thread_id, [body]))[0]


async def submit_batch(member: Member, bodies: Sequence[RunRequest]) -> list[Submitted]:
    """Each on a new thread. All are accepted, or none."""
    for body in bodies:
        body.require_allowed(member.caller)
    return await _submit_all(member, None, bodies)


async def _submit_all(member: Member, thread_id: UUID | None, bodies: Sequence[RunRequest]) -> list[Submitted]:
    tenant = await member.tenant()
    checked = [
        checked_run(
            member, tenant, body, await _own_version(member, tenant, thread_id, body), has_thread=bool(thread_id)
        )
        for body in bodies
    ]
    sendings = [await _placed(member, thread_id, body, run) for body, run in zip(bodies, checked, strict=True)]
    return await member.engine.submit_all(member.caller, tenant, sendings)


async def _own_version(member: Member, tenant: Snapshot, thread_id: UUID | None, body: RunRequest) -> Published | None:
    """A test chat's inputs and breakpoints are those of its own document."""
    names_its_parts = body.interrupt_before or body.interrupt_after or (body.input and body.input.variables)
    if not (thread_id and names_its_parts and member.caller.is_staff):
        return None
    workflow_id = tenant.assistant(body.assistant_id).id
    return await member.engine.services.running_on(tenant, member.db, thread_id, workflow_id, None)


def checked_run(
    member: Member, tenant: Snapshot, body: RunRequest, own: Published | None = None, *, has_thread: bool
) -> NewRun:
    if body.input is None and not (has_thread and member.caller.is_staff):
        raise Invalid("input.messages: a run needs at least one message")
    if body.input and body.input.history and not has_thread:
        raise Invalid(_NOT_HISTORY)
    if body.webhook:
        _require_reachable(body.webhook, member.engine.services.allowed_hosts)
    published, variables = own or tenant.assistant(body.assistant_id), body.input and body.input.variables
    trigger = Trigger(variables=published.workflow.inputs(variables)) if variables else Trigger()
    return NewRun(published.id, body.multitask_strategy, body.metadata, trigger, _options(body, published))


def _require_reachable(webhook: str, allowed_hosts: Collection[str]) -> None:
    try:
        url = URL(_URL.validate_python(webhook))
    except ValidationError as error:
        raise Invalid(f"webhook: {error.errors()[0]['msg'].removeprefix('Value error, ')}") from None
    if is_plainly_private(url, allowed_hosts):
        raise Invalid("webhook: its address is not public, and its host is not in LOBSTER_ALLOW_HOSTS")


def _options(body: RunRequest, published: Published) -> Options:
    options = Options()
    if body.stream_mode != ["values"]:
        options["stream_mode"] = list(body.stream_mode)
    if body.stream_subgraphs:
        options["stream_subgraphs"] = True
    if body.input is None:
        options["resumes"] = True
    if body.interrupt_before or body.interrupt_after:
        named = (name for each in (body.interrupt_before, body.interrupt_after) if each != "*" for name in each)
        if unknown := sorted(set(named) - compiled(published).graph.nodes.keys()):
            raise Invalid(f"a breakpoint names `{unknown[0]}`, and the assistant has no such node")
        options["interrupt_before"], options["interrupt_after"] = body.interrupt_before, body.interrupt_after
    return options


async def _placed(member: Member, thread_id: UUID | None, body: RunRequest, run: NewRun) -> Sending:
    services, writes = member.engine.services, list[Write]()
    given = body.input.messages if body.input else []
    messages = [message.stored() for message in given]
    files = {message["id"]: sent.media for message, sent in zip(messages, given, strict=True) if sent.media}
    if thread_id is None:
        await open_thread(member, thread_id := _thread_for(member, body, run), body.metadata)
        if body.on_completion == "delete":
            await member.db.write(threads.ttl_set(thread_id, LINGER))
    elif body.if_not_exists == "create":
        await open_thread(member, thread_id, body.metadata)
    if checkpoint_id := body.checkpoint or body.checkpoint_id:
        thread_id, messages = await _from_checkpoint(member, thread_id, checkpoint_id, messages)
    if body.input and body.input.history:
        await _require_said(member, thread_id, body.input.history)
    if not messages:
        if not (await threads.get(member.db, member.caller, thread_id))["messages"]:
            raise Invalid("input.messages: a run needs at least one message, since the thread has none to go on from")
        for paused in await runs.standing_pauses(member.db, thread_id, forks=False):
            run = replace(run, workflow_id=paused["workflow_id"], trigger=paused["trigger"])
    writes += media.attached(thread_id, files)
    if body.webhook:
        writes.append(run_webhooks.asked(thread_id, run.id, services.cipher.encrypt(body.webhook.encode())))
    due_at = services.clock() + timedelta(seconds=body.after_seconds) if body.after_seconds else None
    return Sending(thread_id, replace(run, writes=writes), messages, due_at)


def _thread_for(member: Member, body: RunRequest, run: NewRun) -> UUID:
    """A retry of a run with no thread comes to the thread of its first try, where its messages are known.

    Two customers may both number their messages from 1, so the key, the contact and the words must be the same too.
    """
    named = [(message.id, message.content) for message in body.input.messages if message.id] if body.input else []
    if not (named and member.caller.key_id):
        return uuid4()
    request = orjson.dumps([run.workflow_id, body.metadata.get("contact_id"), body.metadata.get("sandbox"), named])
    return uuid5(member.caller.key_id, request.decode())


async def _require_said(member: Member, thread_id: UUID, history: Sequence[Said]) -> None:
    await threads.require(member.db, member.caller, thread_id)
    _, known = await runs.before_accepting(member.db, thread_id, [said.id for said in history])
    for said in history:
        # Content in blocks is stored in another form.
        if said.id not in known or (isinstance(said.content, str) and said.content != known[said.id]["content"]):
            raise Invalid(_NOT_HISTORY)


async def _from_checkpoint(
    member: Member, thread_id: UUID, checkpoint_id: UUID, messages: list[Message]
) -> tuple[UUID, list[Message]]:
    """The thread on which to run. From an earlier checkpoint that is a fork, and with no input, a replay."""
    db, caller = member.db, member.caller
    refusal = Forbidden(f"a {caller.role} key can send messages, but not from an earlier `checkpoint`")
    await threads.require(db, caller, thread_id)
    try:
        point = await branches.point_at(db, thread_id, checkpoint_id, forks=caller.is_staff)
    except NotFound as error:
        raise error if caller.is_staff else refusal from None
    # A later message may be waiting on the live thread, and a replay must not answer it for real.
    replays = not messages and point.thread_id == thread_id and not point.paused and point.metadata["source"] == "loop"
    if not replays and await branches.is_current(db, point, sees_edits=caller.is_staff):
        return point.thread_id, messages
    if not caller.is_staff:
        raise refusal
    messages = messages or await transcript.next_said(db, point.thread_id, point.metadata["turn"])
    return (await db.atomically(lambda tx: branches.fork(tx, thread_id, point))).thread_id, messages


async def _decide(member: Member, thread_id: UUID, body: RunRequest) -> Submitted:
    if body.input:
        raise Invalid("send `input` or `command`, not both")
    try:
        resume = RunCommand.model_validate({k: v for k, v in (body.command or {}).items() if v is not None}).resume
    except ValidationError as error:
        raise Invalid("; ".join(f"command.{finding}" for finding in findings(error.errors()))) from None
    await threads.require(member.db, member.caller, thread_id)
    if checkpoint_id := body.checkpoint or body.checkpoint_id:
        point = await branches.point_at(member.db, thread_id, checkpoint_id, forks=True)
        if not await branches.is_current(member.db, point):
            raise Invalid("an approval can be decided only at the thread's latest checkpoint")
        thread_id = point.thread_id
    run_id = await approvals.decide(member.db, thread_id, resume.approval_id, resume.approved, resume.note)
    run = await runs.get(member.db, member.caller, thread_id, run_id)
    return member.engine.follow(member.db, thread_id, run_id, run["turn"])
