"""Bad input for the API and for the parsers, under a cap on memory and time."""

import resource

MEMORY_BYTES = 4 * 2**30


def cap_memory() -> None:
    """For this process and each one that it starts. It counts address space, which is well above what is in use."""
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
