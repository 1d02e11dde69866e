"""What a process counts about its turns."""

from checkpoints.leases import Claim
from graphs.progress import Finished


class Metrics:
    def turn_ended(self, claim: Claim, seconds: float, finished: Finished | None) -> None:
        """`finished` is None when the turn lost its lease, or failed for good."""
