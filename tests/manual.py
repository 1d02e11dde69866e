"""Reading the manual's fenced examples, and running its commands as a reader would."""

import asyncio
import io
import json
import multiprocessing
import os
import re
import shlex
import subprocess
import sys
import textwrap
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import typer

from server.cli import app, main
from server.settings import Settings
from tests.harness import DEMO_KEY, PLATFORM_KEY, environment, eventually

ROOT = Path(__file__).parents[1]
PAGES = sorted(str(page.relative_to(ROOT)) for page in [*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
SETTINGS = {field.validation_alias or f"LOBSTER_{name.upper()}" for name, field in Settings.model_fields.items()}

_ASSIGNMENTS = r"(?:export )?(?:[A-Z_]+=\S* *)*"
# Whatever host an example names, curl reaches only the test's server.
_CURL = """curl() { command curl -sS --fail-with-body --noproxy '*' --connect-to "::${SERVER#http://}" "$@"; }"""

# Importing is most of a command's time, so each `lobster` is forked from one process that has done it.
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    ["tests.manual", "server.chat", "server.first_run", "server.evaluating", "server.importing"]
)


class Example(NamedTuple):
    """A fenced block, or one command of a shell block. In a `console` block, `output` is what follows it."""

    language: str
    text: str
    output: str = ""


def examples(page):
    found = []
    for _, language, code in re.findall(r"(?ms)^( *)```(\w*)\n(.*?)^\1```", (ROOT / page).read_text()):
        code = textwrap.dedent(code)
        if language == "sh":
            found += [Example("sh", command) for command in _commands(code)]
        elif language == "console":
            found += [Example("sh", *each) for each in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", code, re.MULTILINE)]
        else:
            found.append(Example(language, code))
    return found


def blocks(page, language):
    return [example.text for example in examples(page) if example.language == language]


def _commands(code):
    """Bash itself says where a command ends."""
    command = ""
    for line in code.splitlines():
        command += line + "\n"
        if not line.endswith("\\") and not subprocess.run(["bash", "-nc", command], capture_output=True).returncode:
            if command.strip():
                yield command.strip()
            command = ""
    assert not command, f"unfinished: {command}"


def bare(command):
    """Without its comment, the settings before it, and the path to its program."""
    return re.sub(rf"^{_ASSIGNMENTS}(\.venv/bin/)?|\s+# .*", "", command)


def check_names(command):
    """What can be checked without running it: its settings, options, targets and modules exist."""
    assert set(re.findall(r"\b((?:LOBSTER|OPENAI|LANGSMITH)_\w+)=", command)) <= SETTINGS | {"LOBSTER_URL"}, command
    match shlex.split(bare(command)):
        case ["lobster", name, *arguments]:
            typer.main.get_command(app).commands[name].make_context(name, arguments)
        case ["make", target, *_]:
            assert f"\n{target}:" in (ROOT / "Makefile").read_text(), command
        case ["python", "-m", module, *_]:
            assert find_spec(module), command


def _lobster(arguments, folder, settings, typed):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(settings)
    with Path("output").open("w") as output:
        for stream in (1, 2):
            os.dup2(output.fileno(), stream)
    sys.argv, sys.stdin = arguments, io.StringIO(typed)
    main()


class Reader:
    """Someone in a terminal, with a page open and a server running."""

    def __init__(self, server, folder):
        self.server, self.folder, self.http = server, folder, server.http(DEMO_KEY)
        (folder / ".venv").symlink_to(sys.prefix)
        (folder / "examples").symlink_to(ROOT / "examples")
        self.stand_ins = {"http://127.0.0.1:2024": server.url}
        self.variables = server.settings | dict.fromkeys(("KEY", "ADMIN_KEY"), DEMO_KEY)
        self.variables |= dict.fromkeys(("SERVER", "LOBSTER_PUBLIC_URL"), server.url)
        self.variables |= {"LOBSTER_PLATFORM_KEY": PLATFORM_KEY}

    def filled_in(self, text):
        for placeholder, value in self.stand_ins.items():
            text = text.replace(placeholder, value)
        return text

    def execute(self, command, typed="", **variables):
        """Its exit code, and all that it wrote."""
        settings = environment(**self.variables | variables)
        if not re.fullmatch(r"lobster [^$|<>;&]*", bare(command)):
            settings["PATH"] = f"{Path(sys.executable).parent}:{settings['PATH']}"
            arguments = ["bash", "-euo", "pipefail", "-c", f"exec 2>&1\n{_CURL}\n{command}"]
            done = subprocess.run(
                arguments, cwd=self.folder, env=settings, input=typed, text=True, capture_output=True, timeout=120
            )
            return done.returncode, done.stdout
        process = _FORKS.Process(target=_lobster, args=(shlex.split(bare(command)), self.folder, settings, typed))
        process.start()
        process.join(120)
        if process.is_alive():
            process.kill()
        return process.exitcode, (self.folder / "output").read_text()

    async def type(self, example, **variables):
        """Run a command. Its comment can give lines to type (`try: a / b`), or a `status` to repeat it until."""
        lines = re.search(r"# (?:try: |试试：)(.*)", example.text)
        until = re.search(r"# repeat until .*?(\w+)$", example.text)
        typed = lines[1].replace(" / ", "\n") if lines else ""

        async def attempt():
            code, output = await asyncio.to_thread(self.execute, self.filled_in(example.text), typed, **variables)
            if example.output:
                assert output == example.output
            else:
                assert code == 0, f"{example.text}\n{output}"
            return [output] if not until or json.loads(output)["status"] == until[1] else None

        (output,) = await eventually(attempt)
        if example.text.startswith("curl") and output.startswith("{"):
            answer = json.loads(output)
            assert answer.get("ok", True), output
            # These stand for what the last answer made, or listed first.
            if id := (answer.get("items") or [answer])[0].get("id"):
                self.variables |= {"ID": id, "PATCH": id}
        return output
