"""Turns an empty site into one that a club has used for some weeks."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from accounts.actions import change_site, make_supporter, open_to_all
from accounts.models import Member
from fairtable.challenges import actions, queries
from fairtable.demo import playing, regulars, talk
from fairtable.demo.cast import FAVOURITE, FOR_TWO, Cast, create_cast
from fairtable.demo.meetings import hold_meetings, log_plays
from fairtable.demo.playing import DAYS_APART, Past, going_back, play_evenings
from fairtable.demo.talk import stir_up_trouble
from fairtable.demo.tournaments import hold_tournaments
from fairtable.lobby import actions as lobby
from fairtable.lobby.actions.companions import add_companion
from fairtable.moderation.audit_triggers import add_triggers
from fairtable.notifications.actions import mark_read
from fairtable.notifications.models import Kind
from fairtable.play import actions as play
from fairtable.play.moving import loading
from fairtable.play.referee.proposals import can_take_back
from fairtable.play.turn_based import holidays, private
from fairtable.reviews.actions import ask_for_review
from fairtable.reviews.queries import why_not_reviewable
from fairtable.tables.models import Table, TableState
from fairtable.tables.speeds import Speed
from fairtable.talk.chat import actions as chat
from fairtable.talk.chat import queries as chat_queries

WELCOME = "This is a demo. The sample members are played by the computer, and will gladly join you."
UNDER_WAY = 35  # the progress, in percent, of the games that a visitor finds

MOVES_BEFORE_THE_SLIP = 6

HOURS_TO_SPARE = 12  # about how long a turn-based game has been waiting


def create_empty_database() -> None:
    """Straight from the models, since going through every migration takes seconds."""
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            if model._meta.can_migrate(connection):
                editor.create_model(model)
    add_triggers(connection)
    recorder = MigrationRecorder(connection)  # a backup names the migrations that it has had
    recorder.ensure_schema()
    done = (
        recorder.Migration(app=app, name=name) for app, name in MigrationLoader(None).graph.nodes
    )
    recorder.migration_qs.bulk_create(done)


def furnish(password: str, evenings: int) -> Cast:
    open_to_all()
    change_site(welcome=WELCOME, donation_url="https://example.org/sample-donations")
    with going_back(days=(evenings + 2) * DAYS_APART):
        cast = create_cast(password)
        talk.make_friends(cast)
    make_supporter(cast["domino"], timedelta(days=365))
    play_evenings(cast, evenings)
    with going_back(hours=6) as past:
        bring_a_guest(past, cast)
    mark_read(cast.member, kind=Kind.GAME_STARTED)
    with going_back(hours=4) as past:
        talk.post_bugs(past, cast)
        stir_up_trouble(past, cast)
    with going_back(minutes=20) as past:
        talk.chat_in_the_lobby(past, cast)
        talk.write_to_the_member(past, cast)
        talk.tell_the_club(cast)
    play_challenges(cast)
    _begin_tonight(cast)
    play_among_friends(cast)
    hold_tournaments(cast)
    log_plays(cast)
    hold_meetings(cast)
    begin_slow_games(cast)
    return cast


def _begin_tonight(cast: Cast) -> None:
    regulars.carry_on(cast.regulars)
    for table in Table.objects.filter(state=TableState.PLAYING):
        playing.play_on(table, cast.regulars, until=lambda snapshot: snapshot.progress >= UNDER_WAY)
    waiting = Table.objects.filter(state=TableState.OPEN, game=FAVOURITE.key).get()
    if waiting.administrator:
        lobby.invite(waiting.administrator, waiting.id, cast.member)


def bring_a_guest(past: Past, cast: Cast) -> None:
    table = lobby.open_table(cast.member, lobby.TableRequest(FOR_TWO[0].key, 2))
    link = lobby.guest_link(cast.member, table.id)
    guest = lobby.seat_guest(link.secret, "sample visitor", by_program=True).guest
    past.play(lobby.start(cast.member, table.id), [cast.member, guest])
    chat.post_line(guest, table.id, "That was fun. How do I join the club?")


def play_among_friends(cast: Cast) -> None:
    member = cast.member
    table = playing.gather([member], lobby.TableRequest(FOR_TWO[0].key, 2, private=True))
    add_companion(member, table.id, "Grandad")
    snapshot = loading.load(lobby.start(member, table.id).id)
    for _move in range(MOVES_BEFORE_THE_SLIP):
        snapshot = playing.move(member, snapshot)
    if can_take_back(snapshot, snapshot.player_seat(member.pk)):
        play.take_back(member, table.id)
    playing.play_on(table, [member])

    public = Table.objects.filter(state=TableState.PLAYING, private=False, turn_seconds=None)
    if watched := public.filter(game=FAVOURITE.key).first():
        spectator = next(each for each in cast.regulars if chat_queries.is_spectator(each, watched))
        chat.post_line(spectator, watched.id, "This one is going to be close.")


def play_challenges(cast: Cast) -> None:
    with going_back(days=1):
        own = _take_on([cast.member])
        _take_on(cast.regulars[:2])
    _take_on(cast.regulars[1:4])
    for table in Table.objects.filter(pk__in=own):  # so that the coach has something to show
        if not why_not_reviewable(table):
            ask_for_review(None, table)


def _take_on(members: Sequence[Member]) -> list[str]:
    played = []
    for about in queries.offered():
        for member in members:
            table = actions.take_on(member, about.key)
            playing.play_on(table, [member])
            played.append(table.id)
    return played


def begin_slow_games(cast: Cast) -> None:
    member, away = cast.member, cast["counter"]
    circle = [member, cast["meeple"], cast["domino"], cast["knight"]]
    table = _play_slowly(FAVOURITE.key, circle, Speed.THREE_DAYS, moves=45, until=member)
    chat.post_line(circle[1], table.id, "Sorry for the wait, it has been a long week.")
    chat.post_line(circle[2], table.id, "No hurry. I need the time to think anyway.")
    private.save_note(member, table, "Keep some cash for the next merger.")
    _play_slowly(FOR_TWO[0].key, [member, cast["marble"]], Speed.DAY, moves=20, until=member)
    _play_slowly(FOR_TWO[-1].key, [member, away], Speed.WEEK, moves=10, until=away)
    holidays.start_holiday(away, 9)
    seats = FAVOURITE.usual_players
    request = lobby.TableRequest(FAVOURITE.key, seats, speed=Speed.DAY)
    playing.gather(cast.regulars[: seats - 1], request)


def _play_slowly(
    game: str, players: list[Member], speed: Speed, moves: int, until: Member
) -> Table:
    """A move an hour, for that many moves and on to the start of that player's turn."""
    with going_back(hours=moves + HOURS_TO_SPARE) as past:
        request = lobby.TableRequest(game, len(players), speed=speed, private=True)
        table = playing.gather(players, request)
        for is_reached, minutes in (
            (lambda snapshot: snapshot.version >= moves, 60),
            (lambda snapshot: not playing.to_move(snapshot, [until]), 1),
            (lambda snapshot: bool(playing.to_move(snapshot, [until])), 1),
        ):
            playing.play_on(table, players, is_reached, partial(past.wait, minutes=minutes))
    return table
