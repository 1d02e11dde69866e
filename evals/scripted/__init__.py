"""An OpenAI-compatible model that says what it is told to, for tests and benchmarks."""

from evals.scripted.server import ScriptedModel
from evals.scripted.steps import Call, Fail, Raw, Say, Step

__all__ = ["Call", "Fail", "Raw", "Say", "ScriptedModel", "Step"]
