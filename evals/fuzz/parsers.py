"""Running the parsers on changed samples and on repetitive text. All times are CPU times, so load does not matter."""

import faulthandler
import logging
import re
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, takewhile
from random import Random
from typing import Any, NoReturn

import hypothesis
from hypothesis import strategies as st

from evals.fuzz import mutation
from evals.fuzz.targets import Target, targets

HANG_SECONDS = 5
SLOW_SECONDS = 0.1
"""Below this, at the size limit, growth does no harm."""
GROWTH = 9
"""Of time, for four times the text: 4 is linear, and 16 is quadratic."""

_UNITS = [*" \n\t1a一万,.-_*`<>[({\"'@/:=&#|\\!?。", "1,", "1.", "1 ", "a ", "a.", " \n", "> ", "{{", "[a](", "a@"]
_UNITS += ["<a ", "<div>", "AB20№ ", "№元,", "x", "0,40", "\n```js"]
_SCREENED_CHARS, _SUSPECT_SECONDS = 2000, 0.002


class _Hung(BaseException):
    """No parser may take it for its own refusal."""


@dataclass
class Report:
    parsers: int = 0
    inputs: int = 0
    findings: set[str] = field(default_factory=set)
    patterns: dict[Any, list[tuple[str, str]]] = field(default_factory=dict)
    """Each `re` method that a parser has called, with the openings and repeats on which it is slow."""

    def find(self, what: str, given: object) -> None:
        if what not in self.findings:
            self.findings.add(what)
            print(f"{what}\n    {given!r:.700}", flush=True)

    def timed(self, target: Target, given: Any) -> float:
        self.inputs += 1
        began = time.process_time()
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        faulthandler.dump_traceback_later(60 * HANG_SECONDS, exit=True)  # Compiled code may never see the signal.
        try:
            target.read(given)
        except target.refusals:
            pass
        except (Exception, _Hung) as error:
            frames = [each for each in traceback.extract_tb(error.__traceback__) if each.name != "_hung"]
            self.find(f"{target.name}: {type(error).__name__} at {frames[-1].filename}:{frames[-1].lineno}", given)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            faulthandler.cancel_dump_traceback_later()
        return time.process_time() - began


def _hung(*_: object) -> NoReturn:
    raise _Hung


def run(seconds: float, inputs: int, seed: int, only: str) -> Report:
    signal.signal(signal.SIGPROF, _hung)
    logging.disable()
    report, chosen = Report(), [target for target in targets() if re.search(only, target.name)]
    for target in chosen:
        random, share = Random(seed), seconds / len(chosen)
        report.parsers += 1
        print(report.parsers, target.name, file=sys.stderr)
        for sample in target.samples:
            target.read(sample)  # One that is refused would test little.
        if inputs:
            _change(report, target, random, partial(_has_fewer, report, report.inputs + inputs))
            continue
        if isinstance(target.samples[0], str):
            share /= 2
            _repeat(report, target, random, share)
        _change(report, target, random, partial(_is_before, time.process_time() + share))
    return report


def _has_fewer(report: Report, inputs: int) -> bool:
    return report.inputs < inputs


def _is_before(moment: float) -> bool:
    return time.process_time() < moment


def _change(report: Report, target: Target, random: Random, goes_on: Callable[[], bool]) -> None:
    def changed(sample: Any, random: Random, words: list[str]) -> Any:
        if isinstance(sample, str):
            return mutation.text(sample, random, [*words, *random.choices(target.samples, k=3)])[: target.size]
        return (mutation.binary if isinstance(sample, bytes) else mutation.document)(sample, random)

    def attempt(sample: Any, random: Random, words: list[str]) -> None:
        for _ in range(20):  # Drawing costs more than most parsers do.
            if goes_on():
                report.timed(target, changed(sample, random, words))

    drawn = st.sampled_from(target.samples), st.randoms(use_true_random=True), st.lists(st.text(), max_size=2)
    settings = hypothesis.settings(
        max_examples=3, database=None, deadline=None, suppress_health_check=list(hypothesis.HealthCheck)
    )
    batch = settings(hypothesis.given(*drawn)(attempt))
    while goes_on():
        hypothesis.seed(random.getrandbits(64))(batch)()


def _repeat(report: Report, target: Target, random: Random, seconds: float) -> None:
    """What slows one of the parser's own patterns, and plain runs, are tried however short the time is."""
    until, suspects = time.process_time() + seconds, [("", unit) for unit in _UNITS]
    for method in _methods_called(target):
        if method not in report.patterns:
            report.patterns[method] = _slowing(method, random)
        suspects += report.patterns[method]
    more = takewhile(lambda _: _is_before(until), _pieces(target, random))
    for opening, unit in chain(dict.fromkeys(suspects), more):
        short, long = (_filled(opening, unit, size) for size in (target.size // 4, target.size))
        if (first := report.timed(target, long)) > SLOW_SECONDS:
            # One call may have loaded something, or met a garbage collection.
            taken = min(first, report.timed(target, long[:-2] + "~"))
            if taken > max(SLOW_SECONDS, GROWTH * report.timed(target, short)):
                report.find(f"{target.name}: super-linear on {opening!r} and many {unit!r}", f"{taken:.2f} s")
                return


def _filled(opening: str, unit: str, size: int) -> str:
    """A № is a different number each time."""
    count = size // len(unit)
    run = "".join(unit.replace("№", str(1000 + n)) for n in range(count)) if "№" in unit else unit * count
    return (opening + run)[: size - 1] + "§"


def _pieces(target: Target, random: Random) -> Iterator[tuple[str, str]]:
    while True:
        sample = random.choice(target.samples)
        at = random.randrange(len(sample))
        yield (
            sample[max(0, at - random.choice((0, 4, 999))) : at],
            random.choice((sample[at : at + random.randint(1, 12)], random.choice(_UNITS))),
        )


def _methods_called(target: Target) -> list[Callable[[str], Any]]:
    called: dict[tuple[re.Pattern[str], str], None] = {}

    def note(_frame: object, event: str, function: Any) -> None:
        pattern = getattr(function, "__self__", None)
        if event == "c_call" and isinstance(pattern, re.Pattern) and isinstance(pattern.pattern, str):
            called[pattern, function.__name__ if "match" in function.__name__ else "findall"] = None

    sys.setprofile(note)
    try:
        for sample in target.samples:
            with suppress(*target.refusals):
                target.read(sample + " ")  # Or a cache would answer.
    finally:
        sys.setprofile(None)
    return [getattr(pattern, name) for pattern, name in called]


def _slowing(method: Any, random: Random) -> list[tuple[str, str]]:
    words = [*re.findall(r"(?<!\\)[^\\\[\](){}|?*+^$]{1,12}", method.__self__.pattern), *_UNITS[:5]]
    tries = [("", unit) for unit in _UNITS]
    tries += [(random.choice(words), random.choice(_UNITS[:8])) for _ in range(20)]
    tries += [("", "".join(random.choices(words, k=random.randint(1, 2)))) for _ in range(30)]
    taken = {each: _seconds(partial(method, _filled(*each, _SCREENED_CHARS))) for each in tries}
    return sorted((each for each in taken if taken[each] > _SUSPECT_SECONDS), key=lambda each: -taken[each])[:2]


def _seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    with suppress(_Hung):
        signal.setitimer(signal.ITIMER_PROF, SLOW_SECONDS)
        work()
        signal.setitimer(signal.ITIMER_PROF, 0)
    return time.process_time() - began
