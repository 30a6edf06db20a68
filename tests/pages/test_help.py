from dataclasses import replace

from django.template import Engine
from django.utils.html import escape

from fairtable.pages.help_pages import TOPICS
from fairtable.tables.speeds import LIVE
from reputation import conduct, rules


def test_every_question_is_answered_with_no_figure_missing(client, db, monkeypatch):
    monkeypatch.setattr(Engine.get_default(), "string_if_invalid", "MISSING")
    for slug in TOPICS:
        page = client.get(f"/help/{slug}/").text
        answer = page.partition("<article")[2].partition("</article>")[0]
        assert 'class="lead"' in answer, slug
        assert "MISSING" not in answer, slug


def test_the_help_follows_a_change_of_the_rules(client, db, monkeypatch):
    monkeypatch.setattr(
        "fairtable.pages.help_pages.LIVE", replace(LIVE, site_expels_after=7 * 60_000)
    )
    monkeypatch.setattr(rules, "LEAVING_COST", 13)
    assert "If nobody does for 7 minutes" in client.get("/help/absent/").text
    assert "\N{MINUS SIGN}13" in client.get("/help/reputation/").text


def test_the_conduct_page_sorts_the_one_list_by_gravity(client, db):
    lesser, grave = client.get("/help/conduct/").text.split("Absolutely forbidden")
    for rule in conduct.RULES:
        assert escape(str(rule.explanation)) in (grave if rule.absolutely_forbidden else lesser)
