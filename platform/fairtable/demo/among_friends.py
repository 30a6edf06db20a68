"""A guest, a game on the sample member's tablet with a move taken back, and a spectator."""

from fairtable.demo import playing, shelf
from fairtable.demo.cast import Cast
from fairtable.demo.past import Past
from fairtable.lobby import actions as lobby
from fairtable.lobby.actions.companions import add_companion
from fairtable.play import actions as play
from fairtable.play.moving import loading
from fairtable.play.referee.proposals import can_take_back
from fairtable.tables.models import Table, TableState
from fairtable.talk.chat import actions as chat
from fairtable.talk.chat import queries as chat_queries

MOVES_BEFORE_THE_SLIP = 6


def bring_a_guest(past: Past, cast: Cast) -> None:
    table = lobby.open_table(cast.member, lobby.TableRequest(shelf.FOR_TWO[0].key, 2))
    link = lobby.guest_link(cast.member, table.id)
    guest = lobby.seat_guest(link.secret, "sample visitor", by_program=True).guest
    past.play(lobby.start(cast.member, table.id), [cast.member, guest])
    chat.post_line(guest, table.id, "That was fun. How do I join the club?")


def play_among_friends(cast: Cast) -> None:
    member = cast.member
    table = playing.gather([member], lobby.TableRequest(shelf.FOR_TWO[0].key, 2, private=True))
    add_companion(member, table.id, "Grandad")
    snapshot = loading.load(lobby.start(member, table.id).id)
    for _move in range(MOVES_BEFORE_THE_SLIP):
        snapshot = playing.move(member, snapshot)
    if can_take_back(snapshot, snapshot.player_seat(member.pk)):
        play.take_back(member, table.id)
    playing.play_on(table, [member])

    public = Table.objects.filter(state=TableState.PLAYING, private=False, turn_seconds=None)
    if watched := public.filter(game=shelf.FAVOURITE.key).first():
        spectator = next(each for each in cast.regulars if chat_queries.is_spectator(each, watched))
        chat.post_line(spectator, watched.id, "This one is going to be close.")
