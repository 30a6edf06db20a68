from django.urls import reverse

from fairtable.lobby import actions as lobby
from fairtable.notifications.mail_and_push import actions
from tests.support.results import signed_in

NOTICE = "You will get no alerts"


def test_a_member_whom_no_turn_would_reach_is_told_before_the_game(north, settings):
    table = lobby.open_table(north, lobby.TableRequest("acquire", 3, speed="day"))
    browser = signed_in(north)

    def is_told():
        pages = (reverse("open_table", query={"game": "acquire"}), table.get_absolute_url())
        [answer] = {NOTICE in browser.get(page).text for page in pages}
        return answer

    assert is_told()
    settings.MAIL_URL, settings.FAIRTABLE_URL = "smtp://mail.club.example", "https://club.example"
    assert not is_told()
    actions.unsubscribe(north)
    assert is_told()
