"""`/metrics`, for Prometheus."""

import asyncio
import os

from fastapi import Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from server.auth import Platform
from server.processes import METRICS_FOLDER
from server.wire import router
from storage import jobs
from storage.database import Row

routes = router(tag="system")


class _Queues(Collector):
    def __init__(self, depths: Row) -> None:
        self._depths = depths

    def collect(self) -> list[Metric]:
        gauge = GaugeMetricFamily("lobster_queue_depth", "Unfinished work in the whole database.", labels=["queue"])
        for queue, depth in self._depths.items():
            gauge.add_metric([queue], depth)
        return [gauge]


@routes.get("/metrics", response_class=PlainTextResponse)
async def read_metrics(engine: Platform) -> Response:
    """The figures of every process on this port, in Prometheus's text format."""
    registry, folder = CollectorRegistry(), os.environ.get(METRICS_FOLDER)
    registry.register(MultiProcessCollector(None, folder) if folder else engine.metrics.registry)  # type: ignore[no-untyped-call]
    registry.register(_Queues(await jobs.depths(engine.services.db, engine.services.clock())))
    return Response(await asyncio.to_thread(generate_latest, registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)
