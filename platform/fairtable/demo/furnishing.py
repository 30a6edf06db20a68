"""Turns an empty site into one that a club has used for some weeks."""

from datetime import timedelta

from django.apps import apps
from django.core.management import call_command
from django.db import connection

from accounts.actions import change_site, make_supporter, open_to_all
from fairtable.demo import playing, regulars, shelf, talk
from fairtable.demo.among_friends import bring_a_guest, play_among_friends
from fairtable.demo.cast import Cast, create_cast
from fairtable.demo.challenges import play_challenges
from fairtable.demo.meetings import hold_meetings, log_plays
from fairtable.demo.past import DAYS_APART, going_back, play_evenings
from fairtable.demo.slow_games import begin_slow_games
from fairtable.demo.tournaments import hold_tournaments
from fairtable.demo.trouble import stir_up_trouble
from fairtable.lobby import actions as lobby
from fairtable.moderation.audit_triggers import add_triggers
from fairtable.notifications.actions import mark_read
from fairtable.notifications.models import Kind
from fairtable.tables.models import Table, TableState

WELCOME = "This is a demo. The sample members are played by the computer, and will gladly join you."
UNDER_WAY = 35  # the progress, in percent, of the games that a visitor finds


def create_empty_database() -> None:
    """Straight from the models, since going through every migration takes seconds."""
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            if model._meta.can_migrate(connection):
                editor.create_model(model)
    add_triggers(connection)
    call_command("migrate", fake=True, verbosity=0)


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
    waiting = Table.objects.filter(state=TableState.OPEN, game=shelf.FAVOURITE.key).get()
    if waiting.administrator:
        lobby.invite(waiting.administrator, waiting.id, cast.member)
