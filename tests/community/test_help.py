import re

import pytest
from django.utils.html import escape

from fairtable.pages.help.topics import TOPICS
from fairtable.play.referee import limits
from reputation import conduct, rules


@pytest.mark.parametrize("slug", TOPICS)
def test_every_question_is_answered_with_no_figure_missing(client, db, slug):
    answer = client.get(f"/help/{slug}/")
    assert f"/help/{slug}/" in client.get("/help/").text
    source = answer.templates[0].source
    named_here = {"percent", "cost", "lowest", "highest", "start", "games", "gains", "most"}
    named_here |= {"first_in", "clean", "name", "first", "k", "players"}
    for figure in set(re.findall(r"{{ (\w+) }}", source)) - named_here:
        assert answer.context[figure]
    for constant in re.findall(r"policy\.(\w+)", source):
        assert hasattr(rules, constant)
    assert escape(TOPICS[slug].question) in answer.text


def test_the_help_follows_a_change_of_the_rules(client, db, monkeypatch):
    monkeypatch.setattr(limits, "SITE_EXPELS_AFTER", 7 * 60_000)
    monkeypatch.setattr(rules, "LEAVING_COST", 13)
    assert "If nobody does for 7 minutes" in client.get("/help/absent/").text
    assert "\N{MINUS SIGN}13" in client.get("/help/reputation/").text


def test_the_conduct_page_sorts_the_one_list_by_gravity(client, db):
    lesser, grave = client.get("/help/conduct/").text.split("Absolutely forbidden")
    for rule in conduct.RULES:
        assert escape(rule.explanation) in (grave if rule.absolutely_forbidden else lesser)
