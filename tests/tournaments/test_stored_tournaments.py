"""What the first release settled stays as it was settled."""

from importlib import import_module

from django.apps import apps

from fairtable.tournaments.actions import ending, organising
from fairtable.tournaments.models import Tournament
from fairtable.tournaments.queries.seasons import season_standings


def upgrade():
    migration = import_module("fairtable.tournaments.migrations.0002_following_its_inputs")
    migration.keep_what_is_settled(apps, None)


def test_a_finished_knockout_keeps_the_standings_that_its_trophies_came_from(contest):
    cup = contest(4, format="knockout", table_size=2).start()
    cup.play_round()
    cup.type_result(cup.tables[0], [0, 0])
    upgrade()
    assert set(list(cup.standings)[:2]) == cup.seated()


def test_only_a_season_that_is_still_running_gains_its_cancelled_nights(contest, organiser):
    ended, running = (contest(4, season=name).start() for name in ("Autumn", "Winter"))
    for night in (ended, running):
        night.play_round()
        organising.cancel(organiser, night.id, "")
    ending.end_season(organiser, ended.tournament.season)
    upgrade()
    assert [len(season_standings(each.tournament.season)) for each in (ended, running)] == [0, 4]


def test_a_backgammon_tournament_keeps_its_tie_breaks_once_it_has_started(contest):
    started, coming = (contest(2, game="backgammon", table_size=2) for _each in range(2))
    started.start()
    Tournament.objects.update(margin_matters=True)  # as the new column begins
    upgrade()
    assert [each.tournament.scoring.counts_share for each in (started, coming)] == [True, False]
