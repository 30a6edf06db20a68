import pytest
from django.utils import translation
from playwright.sync_api import expect

from fairtable.lobby import actions as lobby
from fairtable.lobby.actions import TableRequest
from fairtable.lobby.actions.blocking import block
from fairtable.pages.public_tables import PublicTables
from tests.support.results import set_rating


def test_watchers_share_one_drawing_unless_the_lists_differ_for_them(new_member):
    host, wary, weak, *others = members = [new_member() for _ in range(5)]
    lobby.open_table(host, TableRequest("acquire", 4))
    lobby.open_table(new_member(), TableRequest("acquire", 4, min_elo=1400))
    block(wary, host)
    set_rating(weak, elo=1300)
    part = PublicTables("1", members)
    sights = [part.seen_by(member) for member in members]
    assert len(set(sights)) == 4
    assert part.seen_by(others[0]) == part.seen_by(others[1])
    drawn = []
    for language in ("en", "fr"):
        with translation.override(language):
            drawn.append(part.draw("lobby/tables.html", sights[-1], part.topic))
    assert ["3 free seats" in each for each in drawn] == [True, False]


@pytest.mark.slow
def test_a_watcher_follows_the_lobby_without_fetching_it_for_each_change(
    browsers, site, new_member
):
    watcher, greedy, modest, blocked = (new_member() for _ in range(4))
    block(watcher, blocked)

    def open_table(host):
        asked = {"game": "reversi", "seats": 2, "speed": "day"}
        return site.request("POST", "/api/tables", host, json=asked).json()["id"]

    page = browsers.open("/help/", watcher)
    page.add_init_script("window.setInterval = () => 0")  # no refresh just because time has passed
    with page.expect_response(lambda response: "/lobby/calls/" in response.url):
        page.goto("/")
    cards = page.locator("#open-tables .table-card")
    first = open_table(modest)
    expect(cards).to_have_count(1)
    fetched = []
    page.on(
        "request", lambda request: "/lobby/tables/?page" in request.url and fetched.append(request)
    )

    second = open_table(greedy)
    expect(cards).to_have_count(2)
    third = open_table(greedy)
    expect(cards).to_have_count(3)
    assert cards.evaluate_all("cards => cards.map(card => card.id)") == [
        f"table-{table}" for table in (third, first, second)
    ]
    site.request("POST", f"/api/tables/{first}/join", greedy)
    expect(page.locator(f"#in-progress #table-{first}")).to_be_visible()
    expect(cards).to_have_count(2)
    assert not fetched

    open_table(blocked)
    expect(page.locator("#open-tables")).to_contain_text(blocked.name)
    expect(page.locator("#open-tables .notice")).to_have_count(1)
