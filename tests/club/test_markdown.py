import tracemalloc

import pytest

from fairtable.club.models import LONGEST_TEXT
from fairtable.foundation import markdown
from fairtable.foundation.templatetags.markdown import with_code

SWELLING = {
    "a long address": f"[a]: https://example.org/{'x' * 4900}\n\n" + "[a] " * 1200,
    "a long title": f"[a]: / '{'&' * 4900}'\n\n" + "[a] " * 1200,
    "a wide table": "|a" * 1200 + "\n" + "|-" * 1200 + "\n" + "a\n" * 2400,
    "many tables": ("|a" * 60 + "\n" + "|-" * 60 + "\n" + "a\n" * 60 + "\n") * 27,
    "deep quotations": (">" * 18 + "a\n\n") * 470,
}


@pytest.mark.parametrize("text", SWELLING.values(), ids=SWELLING)
def test_a_text_that_would_swell_is_shown_as_it_was_typed(text):
    assert len(text) <= LONGEST_TEXT
    tracemalloc.start()
    try:
        shown = markdown.as_html(text)
        _now, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(shown) < 100_000
    assert peak < 15_000_000
    assert markdown.as_plain_text(text).split() == text.split()


def test_a_seasons_table_with_a_link_in_each_row_is_still_a_table():
    rows = "".join(f"| {week} | Hearts | 19:30 | [hall] |\n" for week in range(200))
    text = f"| Week | Game | At | In |\n|-|-|-|-|\n{rows}\n[hall]: https://example.org/hall"
    assert markdown.as_html(text).count('<td><a href="https://example.org/hall"') == 200


@pytest.mark.parametrize(
    ("typed", "target"),
    [
        ("https://example.org/a_b_c?d=1", "https://example.org/a_b_c?d=1"),
        ("https://example.org/été", "https://example.org/%C3%A9t%C3%A9"),
        ("www.example.org", "http://www.example.org"),
        ("ann@example.org", "mailto:ann@example.org"),
    ],
)
def test_a_bare_address_is_a_link_and_a_mail_spells_it_once(typed, target):
    text = f"Ask at {typed}."
    assert f'href="{target}"' in markdown.as_html(text)
    assert markdown.as_plain_text(text, "https://club.example") == text


def test_words_with_a_dot_between_them_are_no_address():
    assert "<a" not in markdown.as_html("Les inscrit.es jouent ce soir.Il pleut. Awww.so sad, www.")


def test_a_command_in_a_sentence_is_code_and_the_rest_stays_text():
    assert with_code("<b> says `ls <x>`.") == "&lt;b&gt; says <code>ls &lt;x&gt;</code>."
