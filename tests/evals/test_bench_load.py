"""The fairness and streams benchmarks, far too small to time anything."""

import pytest

from evals.bench import fairness, streams
from evals.rig import Lobster, model_at, new_keys
from evals.scripted import ScriptedModel
from tests.harness import new_database


@pytest.fixture(scope="module")
async def rig(tmp_path_factory, cluster_url):
    async with ScriptedModel(record=False) as model:
        settings = new_keys() | model_at(model.url) | {"LOBSTER_DATABASE_URL": new_database(cluster_url)}
        async with Lobster(tmp_path_factory.mktemp("load"), settings) as lobster:
            yield lobster, model


async def test_a_flood_and_a_quiet_tenant_are_both_answered_in_full(rig, monkeypatch):
    monkeypatch.setattr(fairness, "_RAMP_SECONDS", 0.1)
    figures = await fairness.measure(rig[0], flood=12, turns=6, lone_seconds=0)
    assert figures.calm.faults + figures.flooded.faults + figures.flood.faults == []
    assert (len(figures.calm.waits), len(figures.flooded.waits)) == (6, 6)
    assert len(figures.flood.waits) >= 4 * 12


async def test_a_slow_model_still_lets_tenants_that_share_a_process_run_many_turns_at_once(rig):
    lobster, model = rig
    model.delay = 3
    figures = await streams.measure(lobster, model, streams=30, tenants=2)
    assert (figures.most_open, figures.answered) == (30, 30)
    assert figures.peak_mb > 0
