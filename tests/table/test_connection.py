"""A page that has lost its connection, or is out of sight, still tells the truth in time."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.services import eventually
from tests.table.playing import shows_version

# While `isDead`, nothing passes either way and nothing fails, as behind a router that has gone.
A_NETWORK_THAT_CAN_DIE = """
Object.assign(window, { isDead: false, sockets: [], probes: 0, pongs: 0 });
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    sockets.push(this);
    this.addEventListener("message", (event) => {
      if (isDead) event.stopImmediatePropagation();
      else if (event.data.includes('"pong"')) pongs++;
    });
  }
};
const realFetch = fetch;
window.fetch = (url, options) => {
  probes += url === "/healthz";
  return isDead ? Promise.reject(new TypeError("no network")) : realFetch(url, options);
};
"""
# No socket is heard from until `finishHandshakes` is called.
A_SLOW_HANDSHAKE = """
let held = [];
window.WebSocket = class extends WebSocket {
  get readyState() { return held ? WebSocket.CONNECTING : super.readyState; }
  constructor(url) {
    super(url);
    for (const type of ["open", "message"])
      this.addEventListener(type, (event) => {
        if (!held) return;
        event.stopImmediatePropagation();
        held.push([this, new event.constructor(type, event)]);
      });
  }
};
window.finishHandshakes = () => {
  const events = held;
  held = null;
  for (const [socket, event] of events) socket.dispatchEvent(event);
};
"""
# Chromium in a tab that has been hidden for a while, where no timer runs more than once a minute.
SLOWED_TIMERS = """
for (const name of ["setTimeout", "setInterval"]) {
  const real = window[name];
  window[name] = (act, delay, ...rest) => real(act, Math.max(delay ?? 0, 60000), ...rest);
}
"""
# After `skip`, the page's time is that much later, and no view comes to set it right.
TIME_THAT_CAN_SKIP = """{
  let skipped = 0;
  window.skip = (ms) => (skipped = ms);
  const now = performance.now.bind(performance);
  performance.now = () => now() + skipped;
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", (event) => {
        if (skipped && JSON.parse(event.data).type === "view") event.stopImmediatePropagation();
      });
    }
  };
}"""
# Safari, where sound starts only if it is asked to during the handler of a tap.
SAFARIS_SOUND = """
window.notes = 0;
window.AudioContext = class extends AudioContext {
  #state = "suspended";
  get state() { return this.#state; }
  resume() {
    if (window.event?.type !== "click") return new Promise(() => {});
    this.#state = "running";
    return Promise.resolve();
  }
};
OscillatorNode.prototype.start = function () {
  const isChime = this.frequency.value > 300; // a piece's knock is lower
  notes += isChime && this.context.state === "running";
};
OscillatorNode.prototype.stop = () => {};
"""


def waiting_player(browsers, game, script):
    page = browsers.open("about:blank", next(each for each in game.players if each != game.mover))
    page.add_init_script(script)
    return page


def go_to(page, game):
    page.goto(f"/tables/{game.id}/")
    expect(page.locator("#table[data-connection=open][data-version]")).to_be_visible()


@pytest.mark.slow
def test_a_dead_connection_is_noticed_in_time_and_no_socket_is_tried_until_it_is_back(
    browsers, new_game
):
    game = new_game(2)
    page = waiting_player(browsers, game, A_NETWORK_THAT_CAN_DIE)
    page.clock.install()
    go_to(page, game)
    assert eventually(lambda: page.evaluate("sockets.every(each => each.readyState === 1)"))

    # A quiet connection that works is left alone.
    page.clock.run_for(6000)
    assert eventually(lambda: page.evaluate("pongs") >= 2)
    assert page.evaluate("[sockets.length, probes]") == [2, 0]

    page.evaluate("isDead = true")
    game.finish_turn()
    page.clock.run_for(14_000)
    assert page.locator("#connection").text_content() == "Reconnecting…"
    assert page.evaluate("sockets.every(each => each.readyState > 1)")  # the site's own one too

    page.clock.run_for(8000)
    expect(page.locator("#notices")).to_contain_text("it may be your move by now")
    expect(page).to_have_title(re.compile("^Connection lost"))
    assert page.evaluate("sockets.length") == 2
    assert page.evaluate("probes") > 2

    page.evaluate("isDead = false")
    page.clock.run_for(2500)
    shows_version(page, game.table.version)
    expect(page).to_have_title(re.compile("^Your turn"))
    expect(page.locator("#notices .notice")).to_have_count(0)


@pytest.mark.slow
def test_the_chime_sounds_in_safari_and_a_hidden_tab_warns_of_time(browsers, new_game):
    game = new_game(2, speed="fast")
    page = waiting_player(browsers, game, SAFARIS_SOUND + SLOWED_TIMERS + TIME_THAT_CAN_SKIP)
    go_to(page, game)
    page.locator("#sentence").click()
    game.finish_turn()
    assert eventually(lambda: page.evaluate("notes")) == 2

    # Only the page's own count of time can bring this warning.
    page.evaluate("ms => skip(ms)", (game.table.control.move - 20) * 1000)
    expect(page).to_have_title(re.compile("^Move now"))


@pytest.mark.slow
def test_a_move_made_while_the_socket_first_opens_is_sent_when_it_has(browsers, new_game):
    game = new_game(2, game="reversi")
    page = browsers.open("about:blank", game.mover)
    page.add_init_script(A_SLOW_HANDSHAKE)
    page.goto(f"/tables/{game.id}/")
    page.locator(".kit-square.is-open").first.click()
    expect(page.locator("#table")).to_have_attribute("data-connection", "connecting")
    assert game.table.version == 0
    page.evaluate("finishHandshakes()")
    shows_version(page, 1)
    assert eventually(lambda: game.table.version == 1)
