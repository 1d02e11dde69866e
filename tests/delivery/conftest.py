import pytest

from tests.delivery.kit import connecting


@pytest.fixture
async def connect():
    async with connecting() as it:
        yield it


@pytest.fixture
async def kf(shop, connect):
    return await connect(shop, "wechat_kf")


@pytest.fixture
async def bridge(shop, connect):
    return await connect(shop, "bridge")
