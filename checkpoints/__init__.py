"""The checkpointer, thread leases and retention."""
