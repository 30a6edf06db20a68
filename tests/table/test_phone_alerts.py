from playwright.sync_api import expect

from tests.support.browsers import PHONE
from tests.support.services import eventually
from tests.table.playing import sit

LIKE_A_PHONE_IN_A_POCKET = """
document.hasFocus = () => false;
window.Notification = class {
  static permission = "granted";
  constructor() { throw new TypeError("Illegal constructor"); }
};
window.shown = [];
ServiceWorkerRegistration.prototype.showNotification = async function (text) {
  shown.push([text, Boolean(this.active)]);
};
"""


def test_a_phone_is_notified_of_its_turn_and_a_warning_leaves_the_hand_free(browsers, new_game):
    game = new_game(2, speed="fast")
    phone = sit(browsers, game, game.mover, viewport=PHONE)
    phone.add_init_script(LIKE_A_PHONE_IN_A_POCKET)
    phone.reload()
    assert eventually(lambda: phone.evaluate("shown")) == [["Your turn", True]]

    game.age(110)
    warning = phone.locator("#notices .notice")
    expect(warning).to_contain_text("expel")
    covered = warning.bounding_box()
    assert covered["y"] + covered["height"] <= phone.locator(".board").bounding_box()["y"]
