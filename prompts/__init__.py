"""The prompt catalogue and the built-in documents, as data files."""
