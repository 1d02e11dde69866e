"""What each node type does."""
