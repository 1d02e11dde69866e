"""The management API, one module per feature."""
