"""What a process counts and logs about its work. No label names a tenant, so the series stay few."""

import logging

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

from checkpoints.leases import Claim
from graphs.progress import Finished

log = logging.getLogger(__name__)

TURN_BUCKETS = (0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 5, 10, 20, 60)


class Metrics:
    def __init__(self) -> None:
        self.registry = here = CollectorRegistry()
        self._turns = Counter("lobster_turns", "Turns that ended.", ["outcome"], registry=here)
        self._seconds = Histogram("lobster_turn_seconds", "How long turns took.", buckets=TURN_BUCKETS, registry=here)
        self._requests = Counter("lobster_model_requests", "Answered in turns.", ["model", "scene"], registry=here)
        self._tokens = Counter("lobster_model_tokens", "Used in turns.", ["model", "direction"], registry=here)
        self.responses = Counter("lobster_responses", "HTTP responses. 429 is a refusal.", ["status"], registry=here)
        self.streams = Gauge("lobster_open_streams", "Open event streams.", multiprocess_mode="livesum", registry=here)

    def turn_ended(self, claim: Claim, seconds: float, finished: Finished | None) -> None:
        """`finished` is None when the turn lost its lease, or failed for good."""
        session = finished.values["session"] if finished else None
        outcome = "dropped" if session is None else "with_staff" if session["handoff"] else "done"
        self._turns.labels(outcome).inc()
        self._seconds.observe(seconds)
        for used in finished.usage if finished else ():
            self._requests.labels(used.model, used.scene).inc()
            self._tokens.labels(used.model, "input").inc(used.input_tokens)
            self._tokens.labels(used.model, "output").inc(used.output_tokens)
        fields = {
            "tenant": claim.lease.tenant_id,
            "thread": claim.lease.thread_id,
            "run": claim.run_id,
            "route": session["route"] if session else None,
            "outcome": outcome,
            "seconds": round(seconds, 3),
        }
        log.info("A turn ended", extra={"fields": fields})
