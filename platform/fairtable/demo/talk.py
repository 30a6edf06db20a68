"""Friends, chat, messages, the club's news, the bug board, and work for the moderators' desk."""

from fairtable.club import announcements
from fairtable.club.member_list import columns, importing
from fairtable.demo.cast import FAVOURITE, FOR_A_GROUP, Cast
from fairtable.demo.playing import Past, play_a_spoilt_game
from fairtable.moderation.actions import deciding, reporting, sanctioning
from fairtable.moderation.evidence import Pointer
from fairtable.notifications.actions import mark_read
from fairtable.talk.bugs import actions as bugs
from fairtable.talk.bugs.models import Status
from fairtable.talk.chat import actions as chat
from fairtable.talk.conversations import actions as messages
from fairtable.talk.friends.actions import befriend

LOBBY_CHAT = [
    ("meeple", f"Anyone for {FAVOURITE.name}? I have a table with room for two more."),
    ("pawn", "I have never played it. Is it hard to pick up?"),
    ("rook", "There is a guided game on the home page. It takes five minutes."),
    ("pawn", "Just finished it. Now I see why everyone wants the mergers."),
    ("domino", f"We need one more for {FOR_A_GROUP[0].name}, if anyone would like a change."),
]
ABOUT = """\
The owner writes pages like this one in Markdown.

## House rules

- Say hello, and say *good game*.
- Finish what you start.
"""
NOT_JOINED_YET = """\
Nickname,Full name,Email
bishop_sample,Sample Bishop,bishop@example.org
checker_sample,Sample Checker,
"""


def make_friends(cast: Cast) -> None:
    for piece in ("rook", "meeple", "domino"):
        befriend(cast.member, cast[piece])
        befriend(cast[piece], cast.member)
    mark_read(cast.member)
    befriend(cast["marble"], cast.member)


def chat_in_the_lobby(past: Past, cast: Cast) -> None:
    for piece, words in LOBBY_CHAT:
        chat.post_line(cast[piece], None, words)
        past.wait(minutes=2)


def write_to_the_member(past: Past, cast: Cast) -> None:
    messages.send(cast["rook"], cast.member, "Good game the other night. A rematch this week?")
    past.wait(minutes=2)
    messages.send(cast["rook"], cast.member, f"{FOR_A_GROUP[0].name} would suit me too.")


def tell_the_club(cast: Cast) -> None:
    page = announcements.add_page(title="About this sample club", text=ABOUT)
    text = f"Newcomers are **always welcome**. Read [about the club]({page.get_absolute_url()})."
    announcements.announce(cast.owner, title="Sample: the winter season has begun", text=text)
    pasted = importing.read(NOT_JOINED_YET.encode()).rows
    importing.import_members(pasted, columns.guess(pasted))


def post_bugs(past: Past, cast: Cast) -> None:
    silence = bugs.report(
        cast["knight"],
        "Sample: no sound when it is my turn",
        "The tab's title changes, but I hear nothing until I have clicked on the page.",
    )
    bugs.say_me_too(cast["token"], silence)
    past.wait(minutes=20)
    bugs.reply(cast["marble"], silence, "The same on my phone, after a reload.")
    past.wait(minutes=20)
    note = "Browsers keep a page silent until it has been clicked once."
    bugs.set_status(cast.moderator, silence, Status.NOT_A_BUG, note)
    bugs.report(
        cast["pawn"],
        "Sample: one of my tiles cannot be played",
        "It lies between two large chains, and it stays grey. Is that a rule, or a fault?",
    )


def stir_up_trouble(past: Past, cast: Cast) -> None:
    _a_sanction_under_appeal(past, cast)
    _a_dismissed_report(past, cast)
    _a_walkout(past, cast)
    _an_insult(cast)


def _a_sanction_under_appeal(past: Past, cast: Cast) -> None:
    """The owner decides it, so that the moderator may hear the appeal."""
    line = chat.post_line(
        cast["token"], None, "Too easy. Come back when you have learnt the rules."
    )
    report = reporting.report(cast["pawn"], cast["token"], "unsporting", "", Pointer(line=line.pk))
    past.wait(minutes=12)
    decision = deciding.Decision("unsporting", warn=True, points=5, hide_words=True)
    sanction = deciding.sanction(cast.owner, report.case, decision)
    past.wait(minutes=30)
    sanctioning.appeal(sanction, "It was meant as a joke, and I said sorry straight afterwards.")


def _a_dismissed_report(past: Past, cast: Cast) -> None:
    report = reporting.report(cast.member, cast["knight"], "stalling", "The last moves felt slow.")
    past.wait(minutes=7)
    deciding.dismiss(cast.moderator, report.case)


def _a_walkout(past: Past, cast: Cast) -> None:
    leaver, others = cast["joker"], [cast.member, cast["marble"], cast["knight"]]
    game = Pointer(table=play_a_spoilt_game(past, leaver, others).id)
    reporting.report(others[0], leaver, "leaving", "Left as soon as the game went badly.", game)
    reporting.report(others[1], leaver, "leaving", "", game)


def _an_insult(cast: Cast) -> None:
    line = chat.post_line(cast["spinner"], None, "Only an idiot would have sold those shares.")
    reporting.report(cast["counter"], cast["spinner"], "insult", "", Pointer(line=line.pk))
