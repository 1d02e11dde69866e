import pytest

from tests.channels.kit import Line, double_for


@pytest.fixture
async def platform(kind):
    """The double of the channel type `kind`, which a test or its module supplies."""
    async with double_for(kind) as it:
        yield it


@pytest.fixture
def line(platform):
    return Line(platform)
