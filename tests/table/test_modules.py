import pytest
from playwright.sync_api import expect

from tests.support.services import eventually
from tests.table.playing import sit

# As an installed game does, which is not bundled.
IMPORT = """async (name) => {
  const game = document.querySelector("link[href$='/game.js']").href;
  return window.imported = await import(new URL(`../../js/${name}`, game));
}"""
RELEASED_PARTS = "html svg nothing classMap keyed repeat gettext ngettext money listed icon"


def test_a_table_names_its_few_scripts_and_offers_games_the_same_modules(browsers, new_game):
    game = new_game(2)
    page = sit(browsers, game, game.mover)
    loaded = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    named = page.evaluate(
        "[...document.querySelectorAll('script[type=module], [rel=modulepreload]')]"
        ".map(each => each.src || each.href)"
    )
    scripts = {address for address in loaded if address.endswith(".js")}
    assert len({*named}) == 4
    # These are fetched later, by a module, and may or may not have come by now.
    later = {"tick-worker.js", "htmx.min.js", "idiomorph-ext.min.js"}
    assert {address.rpartition("/")[2] for address in scripts - {*named}} <= later

    def exports(name):
        return {*page.evaluate(f"async (name) => Object.keys(await ({IMPORT})(name))", name)}

    assert {*RELEASED_PARTS.split(), "confirmed", "isTap"} <= exports("table/parts.js")
    assert {"html", "card", "die"} <= exports("kit/kit.js")
    assert {"send", "hear"} <= exports("table/connection.js")
    # A second instance would have no socket.
    page.wait_for_selector("[data-connection=open]")
    answer = """() => new Promise((resolve) => {
      imported.hear("view", resolve);
      if (!imported.send({ type: "refresh" })) resolve(null);
    })"""
    assert page.evaluate(answer)["game_key"] == "acquire"


@pytest.mark.slow
def test_the_socket_opens_before_the_modules_and_only_the_chat_needs_htmx(browsers, new_game):
    game = new_game(2)
    page, held = browsers.open("about:blank", game.mover), []
    sockets, modules = [], []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    page.route("**/chunks/*.js", lambda route: modules.append(route))
    page.route("**/htmx.min.js", lambda route: held.append(route))
    page.goto(f"/tables/{game.id}/", wait_until="commit")
    eventually(lambda: page.evaluate("window.tableSocket?.opened.readyState") == 1)
    eventually(lambda: page.evaluate("true") and len(modules) == 2)
    for route in modules:
        route.continue_()
    expect(page.locator(".tile[aria-disabled=false]").first).to_be_visible()
    page.locator("[aria-controls=table-chat]").click()
    field = page.locator("#chat-form [name=text]")
    field.fill("Good luck")
    field.press("Enter")
    field.press("Enter")
    eventually(lambda: page.evaluate("true") and held)[0].continue_()
    expect(page.locator("#chat-lines").get_by_text("Good luck")).to_have_count(1)
    expect(field).to_have_value("")
    assert sum("/ws/tables/" in address for address in sockets) == 1
    assert page.url.endswith(f"/tables/{game.id}/")
