"""The gepa library's search. It is synchronous, so it gets a thread, and hands every request back to the loop."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import Any, TypeVar

from domain.review import DIMENSIONS, FULL_MARKS
from learning.evolving.subjects import Example
from learning.evolving.trials import OutOfBudget, Trial

log = logging.getLogger(__name__)

T = TypeVar("T")

ROUNDS = 10
_TEXT = "text"

Try = Callable[[str, Sequence[Example]], Coroutine[Any, Any, list[Trial]]]
Reflect = Callable[[str, Sequence[Trial]], Coroutine[Any, Any, str | None]]


async def best_of(seed: str, train: list[Example], choose: list[Example], try_: Try, reflect: Reflect) -> str:
    """The best text so far, when the rounds or the budget are used up. It may be the seed."""
    adapter, thread = _Adapter(try_, reflect), ThreadPoolExecutor(1, "gepa")
    try:
        best: Awaitable[str] = adapter.loop.run_in_executor(thread, adapter.search, seed, train, choose)
        return await best
    finally:
        adapter.stop()
        thread.shutdown(wait=False)


class _Adapter:
    def __init__(self, try_: Try, reflect: Reflect) -> None:
        self.loop, self._try, self._reflect = asyncio.get_running_loop(), try_, reflect
        self._error: BaseException | None = None
        self._cancel: Callable[[], object] = lambda: None

    def stop(self) -> None:
        self._error = self._error or RuntimeError("the search was stopped")
        self._cancel()

    def search(self, seed: str, train: list[Example], choose: list[Example]) -> str:
        result = import_module("gepa").optimize(
            {_TEXT: seed},
            train,
            choose,
            adapter=self,
            stop_callbacks=lambda state: self._error is not None or state.i + 1 >= ROUNDS,
            logger=self,
            raise_on_exception=False,  # Or a budget that ran out would take the candidates with it.
        )
        if self._error and not isinstance(self._error, OutOfBudget):
            raise self._error
        return str(result.best_candidate[_TEXT])

    def evaluate(self, batch: list[Example], candidate: dict[str, str], capture_traces: bool = False) -> Any:
        trials = self._wait(self._try, candidate[_TEXT], batch)
        scores = [trial.score / (FULL_MARKS * len(DIMENSIONS)) for trial in trials]
        return import_module("gepa").EvaluationBatch([trial.reply for trial in trials], scores, trials)

    def make_reflective_dataset(
        self, candidate: dict[str, str], eval_batch: Any, components_to_update: list[str]
    ) -> Any:
        return {_TEXT: [{"trial": trial} for trial in eval_batch.trajectories]}

    def propose_new_texts(
        self, candidate: dict[str, str], reflective_dataset: Mapping[str, Any], components_to_update: list[str]
    ) -> dict[str, str]:
        text = self._wait(self._reflect, candidate[_TEXT], [each["trial"] for each in reflective_dataset[_TEXT]])
        return {_TEXT: text} if text else {}

    def log(self, message: str) -> None:
        log.debug("%s", message)

    def _wait(self, work: Callable[..., Coroutine[Any, Any, T]], *arguments: Any) -> T:
        """The library swallows errors, so the first is kept, and ends the search."""
        if self._error:
            raise self._error
        future = asyncio.run_coroutine_threadsafe(work(*arguments), self.loop)
        self._cancel = future.cancel
        if self._error:
            future.cancel()
        try:
            return future.result()
        except Exception as error:
            self._error = error
            raise
