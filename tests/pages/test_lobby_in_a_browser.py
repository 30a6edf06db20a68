import pytest
from playwright.sync_api import expect

from fairtable.play.turn_based.own_games import tables_waiting_for
from fairtable.tables.models import Table, TableState
from tests.support.browsers import PHONE


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


@pytest.mark.slow
def test_two_members_meet_in_the_lobby_and_a_newcomer_is_soon_playing(browsers, new_member):
    host, guest = new_member("north"), new_member("W" * 20)
    north, east = browsers.open("/open-a-table/", host), browsers.open("/", guest, PHONE)

    north.get_by_label("How many are you?").select_option("5")
    expect(north.get_by_role("link", name="Reversi")).to_have_count(0)
    north.get_by_role("link", name="Acquire").click()
    north.get_by_text("Live or turn-based").click()
    north.get_by_role("radio", name="Custom").check()
    north.get_by_label("Seconds for one move").fill("100")
    button(north, "Open the table").click()
    expect(button(north, "The game needs 1 more player.")).to_be_disabled()

    # The lobby shows the table without a reload, and the waiting room keeps its focus.
    expect(east.locator("#open-tables")).to_contain_text("100 sec for one move")
    expect(east.locator("#open-tables")).to_contain_text("4 free seats")
    button(north, "Copy").focus()
    button(east, "Join").click()
    expect(north.locator("#seats")).to_contain_text(guest.name)
    expect(button(north, "Copy")).to_be_focused()
    expect(north.locator(f'#seats [data-member="{guest.pk}"]')).to_have_accessible_name("Active")
    expect(east.get_by_role("heading", name="You have a seat.")).to_be_visible()
    assert not scrolls_sideways(east)

    button(north, f"Remove {guest.name}").click()
    button(north, "Cancel").click()
    button(north, "Start the game").click()
    expect(east.locator("body.full-bleed")).to_be_visible()

    table = Table.objects.get()
    assert (table.state, table.seats.count()) == (TableState.PLAYING, 2)
    mover = north if tables_waiting_for(host) else east
    mover.goto("/")
    mover.get_by_role("link", name="Take your turn").click()
    expect(mover).to_have_url(table.get_absolute_url())
    north.close()

    visitor = east
    visitor.context.clear_cookies()
    visitor.goto("/")
    assert not scrolls_sideways(visitor)
    visitor.locator("main").get_by_role("link", name="Sign up").click()
    visitor.locator("[name=username]").fill("newcomer")
    for password in visitor.locator("[type=password]").all():
        password.fill("a long enough phrase")
    visitor.locator("main form button.primary").click()
    visitor.get_by_role("link", name="Acquire", exact=True).first.click()
    for step in ("Open the table", "Add computer players", "Start the game"):
        button(visitor, step).click()
    expect(visitor.locator("body.full-bleed")).to_be_visible()
    assert Table.objects.get(seats__member__name="newcomer").state == TableState.PLAYING
