"""Typed goals: what a workflow wants to learn from a customer, and reading it from what they type."""

from domain.goals.choices import read_choice
from domain.goals.coercion import coerce
from domain.goals.reading import Reading, read_goals
from domain.goals.spec import GoalSpec, GoalType, Rejection
from domain.goals.times import read_time

__all__ = ["GoalSpec", "GoalType", "Reading", "Rejection", "coerce", "read_choice", "read_goals", "read_time"]
