import json
import re
from pathlib import Path

import pytest

from channels.registry import channel_type
from tests.channels.kit import DOUBLES

PAGES = Path(__file__).parents[2] / "docs" / "channels"
LISTED = re.findall(r"\]\((\w+)\.md\)", (PAGES / "going-live.md").read_text())


def test_every_platform_has_a_page():
    assert set(DOUBLES) <= set(LISTED)


@pytest.mark.parametrize("kind", sorted(set(DOUBLES) & set(LISTED)))
def test_a_page_names_every_field_and_its_example_is_valid(kind):
    page, found = (PAGES / f"{kind}.md").read_text(), channel_type(kind)
    assert found.configured(json.loads(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1]))
    assert [name for name in found.config.model_fields if f"`{name}`" not in page] == ["timeout"]
