import pytest

from evals.doubles.alipay import Alipay
from evals.doubles.wechat_pay import Wechat
from tests.payments.counter import connect, sale_in


@pytest.fixture(autouse=True)
def nothing_left_to_check(clocked_server):
    """Earlier tests' doubles have stopped, and their ports may be someone else's by now."""
    yield
    clocked_server.sql("UPDATE trades SET check_at = NULL; UPDATE refunds SET check_at = NULL")


@pytest.fixture
async def wechat(shop):
    async with Wechat(lambda: shop.server.now).running() as it:
        yield it


@pytest.fixture
async def alipay(shop):
    async with Alipay(lambda: shop.server.now).running() as it:
        yield it


@pytest.fixture(params=["wechat_pay", "alipay"])
async def platform(request, shop, wechat, alipay):
    """Each provider in turn, set up as the shop's only one."""
    it = wechat if request.param == "wechat_pay" else alipay
    await connect(shop, it)
    return it


@pytest.fixture
async def sale(shop, platform):
    return await sale_in(shop)


@pytest.fixture
async def both(shop, wechat, alipay):
    await connect(shop, wechat)
    await connect(shop, alipay)
