"""The command line, from starting the program to its end. Unless a row says otherwise, a server is running."""

import asyncio
from pathlib import Path
from subprocess import PIPE, STDOUT
from tempfile import TemporaryDirectory

from domain.documents import write_yaml
from evals.bench.features.building import scenarios_of
from evals.bench.features.data import ANSWER, QUESTION, as_csv
from evals.bench.features.importing import faq
from evals.bench.features.trial import Feature, Trial, require
from evals.bench.workflows import document
from evals.rig import PROGRAM, Lobster, environment


async def _run(
    trial: Trial, *arguments: str | Path, says: str = "", stdin: str = "", folder: Path | None = None
) -> None:
    folder = folder or trial.site.folder
    settings = environment(folder, trial.site.lobster.settings)
    process = await asyncio.create_subprocess_exec(
        PROGRAM, *arguments, cwd=folder, env=settings, stdin=PIPE, stdout=PIPE, stderr=STDOUT
    )
    output = (await process.communicate(stdin.encode()))[0].decode()
    require(process.returncode == 0 and says in output, output[-500:])


def _file(trial: Trial, name: str, data: bytes) -> Path:
    (path := trial.site.folder / name).write_bytes(data)
    return path


async def _slug(trial: Trial) -> str:
    return str((await trial.get("/api/me"))["tenant"]["slug"])


async def help_text(trial: Trial, _size: int) -> None:
    async with trial.timed("--help"):
        await _run(trial, "--help", says="serve")


async def check(trial: Trial, size: int) -> None:
    file = _file(trial, "ring.yaml", write_yaml(document("ring", size, "mark")).encode())
    async with trial.timed("check"):
        await _run(trial, "check", file, says="ring: valid")


async def import_file(trial: Trial, size: int) -> None:
    file, slug = _file(trial, "faq.csv", as_csv(faq(trial.data.entries(size)))), await _slug(trial)
    async with trial.timed("import"):
        await _run(trial, "import", file, "--tenant", slug, says=f"{size:,} imported")


async def evaluate(trial: Trial, size: int) -> None:
    file, slug = _file(trial, "cases.yaml", write_yaml(scenarios_of(size)).encode()), await _slug(trial)
    async with trial.timed("eval"):
        await _run(trial, "eval", file, "--tenant", slug, says=f"{size} passed")


async def chat(trial: Trial, size: int) -> None:
    await trial.post_all("/api/knowledge/entries", trial.data.entries(size))
    slug = await _slug(trial)
    async with trial.timed("one reply"):
        await _run(trial, "chat", "--tenant", slug, stdin=f"{QUESTION}\n", says=ANSWER)


async def upkeep(trial: Trial, size: int) -> None:
    """In a folder of its own, so that the size is all that it holds. Each command starts and stops PostgreSQL."""
    file = _file(trial, "faq.csv", as_csv(faq(entries := trial.data.entries(size))))
    with TemporaryDirectory() as name:
        folder, settings = Path(name), trial.site.lobster.settings
        await _run(trial, "import", file, folder=folder)
        for command, *arguments in (("backup", "all.zip"), ("restore", "all.zip", "--replace"), ("doctor",)):
            async with trial.timed(command):
                await _run(trial, command, *arguments, folder=folder)
        async with Lobster(folder, settings) as lobster, lobster.http(settings["LOBSTER_DEMO_KEY"]) as http:
            found = (await http.get("/api/knowledge/entries", params={"q": entries[-1]["title"]})).json()
    require(len(found["items"]) == 1, found)


async def serve(trial: Trial, _size: int) -> None:
    await trial.site.lobster.stop()
    async with trial.timed("until /ok, PostgreSQL being up"):
        await trial.site.lobster.start()


FEATURES = [
    Feature("`lobster --help`", "Command", 1, "", help_text),
    Feature("`lobster check`", "Command", 20, "nodes", check),
    Feature("`lobster import`", "Command", 1_000, "rows", import_file),
    Feature("`lobster eval`", "Command", 5, "scenarios", evaluate),
    Feature("`lobster chat`", "Command", 1_000, "entries", chat),
    Feature("`lobster backup`, `restore` and `doctor`", "Command", 1_000, "entries", upkeep),
    Feature("`lobster serve`", "Command", 1, "", serve),
]
