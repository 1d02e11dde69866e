"""A real Redis on a port of its own, which a test can stop and start again."""

from evals.rig import RedisServer

__all__ = ["RedisServer"]
