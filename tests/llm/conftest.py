import pytest

from domain.models import ModelSpec
from evals.scripted import ScriptedModel
from llm.gateway import Gateway, Request


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def model():
    async with ScriptedModel() as model:
        yield model
        model.assert_used_up()


@pytest.fixture
async def spare():
    async with ScriptedModel() as model:
        model.always(None, "from the spare")
        yield model


@pytest.fixture
async def gateway(clock):
    gateway = Gateway(clock)
    yield gateway
    await gateway.close()


@pytest.fixture
def request_to():
    """A reply request for a chain of scripted models; `spec` holds settings for the first."""

    def build(first, *others, spec=None, **fields):
        chain = (
            ModelSpec(model="first", base_url=first.url, **spec or {}),
            *(ModelSpec(model="other", base_url=other.url) for other in others),
        )
        messages = [{"role": "system", "content": "Answer in JSON."}, {"role": "user", "content": "你好"}]
        return Request(**{"scene": "reply", "chain": chain, "messages": messages, **fields})

    return build
