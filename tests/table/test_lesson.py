import json

import pytest
from playwright.sync_api import expect

from fairtable.pages.lesson import Lesson
from fairtable.tables.models import Table
from games.shelf.acquire import Acquire
from games.shelf.acquire.chains import KEYS
from games.shelf.acquire.lesson import buy, found, place
from tests.support.browsers import PHONE
from tests.table.playing import agree, button, violations

pytestmark = pytest.mark.django_db


def answer(client, moves):
    text = moves if isinstance(moves, str) else json.dumps(moves)
    return client.get("/learn/acquire/play/", {"moves": text})


@pytest.mark.parametrize("chain", [key for key in KEYS if key != "imperial"])
@pytest.mark.parametrize("habit", ["listens", "buys nothing", "buys the dearest"])
def test_the_lesson_reaches_its_end_whatever_the_learner_founds_and_buys(chain, habit):
    lesson = Lesson(Acquire())
    view, phases = lesson.view(), []
    while move := view["hint"]:
        phases.append(view["game"]["phase"])
        if move["type"] == "found":
            move = found(chain)
        elif move["type"] == "dispose":
            move = move | {"trade": view["game"]["options"]["max_trade"], "sell": 0}
        elif move["type"] == "buy" and habit != "listens":
            move = move | {"shares": [] if habit == "buys nothing" else ["imperial"] * 3}
        view = lesson.play(move)[-1]
    assert phases == ["place", "found", "buy", "place", "buy", "place", "dispose", "buy"]
    assert view["state"] == "finished"
    assert habit != "listens" or view["result"]["ranks"][0] == 1


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ([place("5D")], "For this lesson, place 4D."),
        ([place("4D"), found("imperial")], "Imperial"),
        ([place("4D"), found("tower"), buy("luxor")], "Luxor"),
        ([place("4D"), {"type": ["found"], "chain": 1e300}], "."),
    ],
)
def test_a_wrong_move_is_explained(client, moves, reason):
    refusal = answer(client, moves).json()
    assert refusal["type"] == "refused"
    assert reason in refusal["message"]


@pytest.mark.parametrize("text", ["", "{}", "[1]", "[" * 1400, f"[{'{},' * 600}{{}}]"])
def test_anything_but_a_list_of_moves_is_turned_down(client, text):
    response = answer(client, text)
    assert (response.status_code, response.json()["code"]) == (400, "bad_moves")


@pytest.mark.slow
def test_a_visitor_learns_by_following_the_coach_and_nothing_is_stored(browsers):
    page = browsers.open("/learn/acquire/", reduced_motion="no-preference")
    page.locator(".figure").first.wait_for()
    moving = page.evaluate("game.getAnimations({subtree: true}).map(each => each.animationName)")
    assert set(moving) == {"beckon"}  # the hint alone: no figure has changed yet
    page.emulate_media(reduced_motion="reduce")

    def step(title, *controls):
        expect(page.locator("#coach-title")).to_have_text(title)
        for control in controls:
            page.locator(f"{control}.is-hinted").click()

    page.locator('.tile[data-tile="5D"]').click()
    expect(page.locator("#toasts")).to_contain_text("place 4D")
    expect(page.locator(".tile")).to_have_count(6)
    assert violations(page) == []
    step("Place a tile", ".tile")
    step("Found a chain", ".chain-choice")
    step("Buy shares", *[".offer"] * 3)
    page.reload()
    expect(page.locator("button.slot")).to_have_count(3)
    step("Buy shares", ".checkout > button")
    step("Make it grow", ".held")
    step("Be the largest holder", *[".offer"] * 3, ".checkout > button")
    step("Merge two chains", ".tile")
    step("Keep, sell or trade")
    button(page, "Trade all").click()
    button(page, "Sell all the rest").click()
    page.reload()
    expect(page.locator(".stepper b")).to_have_text(["0", "1", "6"])
    expect(page.locator(".fates")).to_contain_text("3 Imperial, worth $2,700")
    assert violations(page) == []
    button(page, "Confirm").click()
    step("End the game", *[".offer"] * 3)
    forecast = page.locator(".end-offer p").inner_text()
    step("End the game", ".end-offer > button")
    agree(page)
    expect(page.locator("#sentence")).to_have_text("The game is over. You win!")
    fortune = page.locator(".standings .is-you b").inner_text()
    assert forecast == f"With your cart, you would win with {fortune}."
    expect(page.get_by_role("link", name="Play a real game")).to_be_in_viewport(ratio=1)
    assert not Table.objects.exists()


def test_a_visitor_who_signs_in_after_the_lesson_is_offered_the_same_game(client, new_member):
    address, member = "/learn/backgammon/first-game/", new_member()
    assert f"?next={address}" in client.get("/learn/backgammon/").text
    client.force_login(member)
    assert "no clocks and no rating" in client.get(address).text
    assert not Table.objects.exists()
    assert client.post(address).url == member.seats.get().table.get_absolute_url()


@pytest.mark.slow
def test_the_lessons_last_button_is_in_view_on_a_phone_and_starts_a_gentle_game(
    browsers, new_member
):
    lesson, moves = Lesson(Acquire()), []
    while move := lesson.view()["hint"]:
        moves.append(move | {"trade": 0, "sell": 0} if move["type"] == "dispose" else move)
        lesson.play(moves[-1])
    member = new_member()
    page = browsers.open("/learn/acquire/", member, viewport=PHONE)
    page.evaluate("moves => sessionStorage.setItem('lesson-acquire', moves)", json.dumps(moves))
    page.reload()
    expect(button(page, "Play a real game")).to_be_in_viewport(ratio=1)
    button(page, "Play a real game").dblclick()
    page.wait_for_url("**/tables/*/")
    table = member.seats.get().table
    assert (table.game, table.state, table.private) == ("acquire", "playing", True)
    assert (table.rated, table.has_no_clocks) == (False, True)
    assert {seat.computer_level for seat in table.seats.filter(member=None)} == {"easy"}

    page.goto("/learn/acquire/")
    expect(page.locator("#coach-title")).to_have_text("Place a tile")
