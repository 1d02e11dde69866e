"""Writing and revising workflows with models. `jobs` keeps the queue, and `writer` has the whole method."""
