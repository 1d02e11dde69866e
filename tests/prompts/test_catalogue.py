import pytest

from domain.errors import Invalid
from prompts import templates
from prompts.catalogue import Catalogue, defaults
from tools.registry import TOOLS


@pytest.mark.parametrize("key", defaults())
def test_every_default_is_an_edit_that_a_tenant_could_have_made(key):
    entry = defaults()[key]
    for text in (entry.zh, entry.en):
        templates.check(text, entry.variables)
        assert text.strip()


def test_every_tool_has_a_description_and_wording():
    assert {f"{kind}.{name}" for kind in ("tool", "answer") for name in TOOLS} <= set(defaults())


def test_a_variables_text_is_never_a_template():
    assert "{{ 7 * 7 }} <b>" in Catalogue({}).render("chat.greeting", "en", brand="{{ 7 * 7 }} <b>")


@pytest.mark.parametrize(
    "source",
    [
        "{{ brand",
        '{{ "a" * 99999999 }}',
        "{{ brand ~ brand }}",
        "{% set x = brand %}",
        "{% for i in range(9) %}{% endfor %}",
        "{{ brand | indent(999999999) }}",
        "{{ brand | join(brand) | join(brand) }}",
        '{{ brand | default("a" * 99999999) }}',
        '{{ "}}" * 99999999 }}',
        "{% for a in brand | join(brand) %}{% endfor %}",
        "{% include 'x' %}",
    ],
)
def test_a_template_that_could_grow_without_bound_is_refused(source):
    with pytest.raises(Invalid):
        templates.check(source, ["brand"])


def test_loops_run_out_of_fuel_and_the_default_is_used():
    edit = "{% for a in brand %}" * 6 + "x" + "{% endfor %}" * 6
    assert Catalogue({("chat.thanks", "en"): edit}).render("chat.thanks", "en", brand="b" * 50).startswith("You're")


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Pay{% if link %} at {{ link }}{% endif %}\nThanks", "Pay at https://x.cn/1\nThanks"),
        ("Pay{% if not link %} later{% endif %}\nThanks", "Pay\nThanks"),
        ("Pay\n  {% if link %}\n{{ link }}\n{% endif %}\nThanks", "Pay\nhttps://x.cn/1\nThanks"),
        ("Pay{% if link %} now{% endif -%}\n!", "Pay now!"),
        ("{50%}\noff", "{50%}\noff"),
    ],
)
def test_a_line_with_words_keeps_its_break_after_a_tag(source, text):
    assert templates.render(source, {"link": "https://x.cn/1"}) == text


@pytest.mark.parametrize("language", ["zh", "en"])
def test_the_link_in_a_notice_to_staff_has_a_line_of_its_own(language):
    text = Catalogue({}).render("notice.staff", language, assignee="Mei", link="https://x.cn/console")
    assert text.splitlines()[-1] == "https://x.cn/console"
