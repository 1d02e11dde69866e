"""The workflow compiler, its nodes and the turn runner."""
