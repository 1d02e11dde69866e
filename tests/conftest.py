import gc

import pytest

from evals.browser import chromium
from evals.rig import RedisServer
from evals.scripted import ScriptedModel
from storage.cluster import Cluster
from tests.flows import ClockedServer
from tests.harness import Server, model_settings, new_database


def pytest_configure():
    gc.set_threshold(50_000)


def pytest_collection_finish():
    """The tests and all that they import live to the end, and each full collection would walk them again."""
    gc.freeze()


@pytest.fixture(scope="session")
def cluster_url(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as url:
        yield url


@pytest.fixture
def database(cluster_url):
    return new_database(cluster_url)


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path) as it:
        yield it


@pytest.fixture(scope="session")
async def browser():
    async with chromium() as it:
        yield it


@pytest.fixture(scope="session")
async def shared_model():
    async with ScriptedModel(require_reasoning=True) as model:
        yield model


@pytest.fixture(scope="session")
def lasting():
    """The servers that share the model, and do background work of their own accord."""
    return []


@pytest.fixture
def model(shared_model, lasting):
    for each in lasting:  # Otherwise the chats of tests five minutes ago would be summarised during this one.
        each.sql("UPDATE thread_memories SET due_at = NULL WHERE due_at IS NOT NULL")
    shared_model.reset()
    yield shared_model
    shared_model.assert_used_up()


@pytest.fixture(scope="session")
async def server(tmp_path_factory, cluster_url, shared_model, lasting):
    async with Server(
        tmp_path_factory.mktemp("server"), new_database(cluster_url), **model_settings(shared_model)
    ) as it:
        lasting.append(it)
        yield it


@pytest.fixture(scope="session")
async def rules_server(tmp_path_factory, cluster_url):
    async with Server(tmp_path_factory.mktemp("rules"), new_database(cluster_url)) as it:
        yield it


@pytest.fixture
async def tenant(server, model):
    """A new tenant on a server that has the scripted model."""
    return await server.tenant()


@pytest.fixture
async def rules_tenant(rules_server):
    """A new tenant on a server that has no model."""
    return await rules_server.tenant()


@pytest.fixture(params=["with a model", "rules only"])
async def either_tenant(request, server, rules_server, model):
    return await (server if request.param == "with a model" else rules_server).tenant()


@pytest.fixture(scope="session")
async def clocked_server(tmp_path_factory, cluster_url):
    async with ClockedServer(tmp_path_factory.mktemp("clocked"), new_database(cluster_url)).running() as it:
        yield it


@pytest.fixture(scope="session")
async def clocked_model_server(tmp_path_factory, cluster_url, shared_model):
    async with ClockedServer(tmp_path_factory.mktemp("clocked"), new_database(cluster_url)).running(shared_model) as it:
        yield it


@pytest.fixture
async def shop(clocked_server):
    """A new tenant on a server that has a fake clock and no model."""
    return await clocked_server.shop()


@pytest.fixture
async def model_shop(clocked_model_server, model):
    return await clocked_model_server.shop()


@pytest.fixture(params=["with a model", "rules only"])
async def either_shop(request, clocked_model_server, clocked_server, model):
    return await (clocked_model_server if request.param == "with a model" else clocked_server).shop()
