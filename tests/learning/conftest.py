import pytest

from tests.learning.desk import Desk


@pytest.fixture
async def desk(shop):
    return await Desk.opened(shop)


@pytest.fixture
async def model_desk(model_shop):
    return await Desk.opened(model_shop)
