"""Seeded random entries, withdrawals, results and corrections, checked against plain rules."""

import re
from contextlib import suppress
from random import Random

import pytest

from fairtable.foundation.limits import rates
from fairtable.foundation.refused import Refused
from fairtable.lobby.actions import TableRequest
from fairtable.notifications.models import Notification
from fairtable.play import actions as play
from fairtable.tournaments.actions import entering, entrants, organising, running, tables
from fairtable.tournaments.models import Format
from tests.hosting.inputs import LONGER
from tests.support.tournaments import ELSEWHERE, Contest, news, people

MEMBERS, CHANGES, MOST_STEPS = 12, 25, 200
GAMES = [ELSEWHERE, ELSEWHERE, "reversi", TableRequest("reversi", 0, "week")]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_each_format_follows_its_inputs(run, seed):
    run(seed)


@pytest.mark.very_slow
@pytest.mark.parametrize("seed", range(4, 20 * LONGER))
def test_each_format_does_at_real_live_and_turn_based_tables(run, seed):
    run(seed)


@pytest.fixture
def run(organiser, new_member, clock):
    members = [new_member() for _ in range(MEMBERS)]

    def run_one(seed):
        rates.forget_all()
        chance, game = Random(seed), GAMES[seed // 4 % 4]
        contest = Contest(
            organiser,
            chance.sample(members, chance.randint(5, 10)),
            game,
            by_program=False,
            name=f"Seed {seed}",
            format=Format.values[seed % 4],
            table_size=chance.randint(2, 4) if game is ELSEWHERE else 2,
            rounds=chance.randint(2, 3),
            final_table=chance.random() < 0.7,
            previews_seating=chance.random() < 0.3,
        ).start()
        club = Club(contest, members, chance, clock)
        for step in range(MOST_STEPS):
            if contest.state != "running" and step >= CHANGES:
                return
            is_a_change = step < CHANGES and chance.random() < 0.6
            club.check(chance.choice(club.changes) if is_a_change else club.play_on)
        raise AssertionError(f"Seed {seed} never ends")

    return run_one


class Club:
    def __init__(self, contest, members, chance, clock):
        self.contest, self.members, self.chance, self.clock = contest, members, chance, clock
        self.by = contest.organiser, contest.id
        self.changes = [self.join, self.leave, self.withdraw, self.add, self.replace]
        self.changes += [self.sit_out_or_in, self.seat_again, *[self.correct] * 4]

    def check(self, act):
        before, told = self.contest.card, set(Notification.objects.values_list("pk", flat=True))
        with suppress(Refused):
            act()
        after = self.contest.card
        fresh = set(Notification.objects.exclude(pk__in=told).values_list("member", flat=True))
        nobody_sits_twice_in_a_round(after)
        what_has_been_played_stays(before, after)
        no_game_starts_on_someone_who_has_withdrawn(before, after)
        whoever_is_moved_is_told(before, after, fresh)
        an_unplayed_round_seats_those_who_belong_in_it(after, act == self.seat_again)
        a_league_plans_for_its_field(after)
        trophies_and_places_follow_the_standings(after)
        if after.tournament.is_elsewhere and act != self.play_on:
            assert len(after.rounds) == len(before.rounds), "real tables wait for the organiser"

    def someone(self):
        return self.chance.choice(self.members)

    def an_entry(self):
        return self.chance.choice(sorted(self.contest.card.entries))

    def join(self):
        entering.join(self.someone(), self.contest.id)

    def leave(self):
        entering.leave(self.someone(), self.contest.id)

    def withdraw(self):
        entrants.withdraw(*self.by, self.an_entry())

    def add(self):
        entrants.add(*self.by, self.someone())

    def replace(self):
        entrants.replace(*self.by, self.an_entry(), self.someone())

    def sit_out_or_in(self):
        entrants.set_checked_in(*self.by, self.an_entry(), self.chance.random() < 0.6)

    def seat_again(self):
        organising.seat_again(*self.by, len(self.contest.card.rounds))

    def correct(self):
        over = [t for each in self.contest.card.rounds[-2:] for t in each.tables if t.is_over]
        if over:
            self.type_result(self.chance.choice(over))

    def type_result(self, table):
        ranks = self.chance.sample(range(1, len(table.players) + 1), len(table.players))
        ranks = [0 if self.chance.random() < 0.1 else rank for rank in ranks]
        self.contest.type_result(table, ranks, reason="A slip")

    def play_on(self):
        card = self.contest.card
        unfinished = [table for each in card.rounds for table in each.tables if not table.is_over]
        if card.proposed:
            organising.publish_seating(*self.by, card.proposed.row.pk)
        elif unfinished:
            self.play_at(self.chance.choice(unfinished))
        else:
            for entry in card.entries.values():
                with suppress(Refused):
                    entering.check_in(entry.member, self.contest.id)
            self.contest.seat_real_tables()
        running.advance(self.contest.id)

    def play_at(self, table):
        if table.row.game_id:
            play.concede(self.chance.choice(people(table)), table.row.game_id)
        elif table.row.state == "playing":
            self.type_result(table)
        elif self.chance.random() < 0.1:
            self.clock.advance(minutes=2, sweep=False)
        else:
            for member in people(table):
                tables.say_ready(member, self.contest.id)


def has_begun(table):
    return table.is_over or table.row.game_id is not None


def entries_at(table):
    return {player.entry.pk for player in table.players if player.entry}


def seats_in(round):
    """The number of each player's table, or 0 for a bye."""
    seats = {player.entry.pk: 0 for player in round.byes}
    for table in round.tables:
        here = (p.entry.pk for p in table.players if p.entry and not p.place.is_absent)
        seats |= dict.fromkeys(here, table.row.number)
    return seats


def field_of(card):
    return {pk for pk, entry in card.entries.items() if entry.status == "entered"}


def nobody_sits_twice_in_a_round(card):
    for round in card.rounds:
        seated = [player.entry.pk for player in round.players if player.entry]
        assert len(seated) == len(set(seated))
        assert all(0 < len(t.players) <= card.tournament.table_size for t in round.tables)


def what_has_been_played_stays(before, after):
    now = {table.row.pk: entries_at(table) for round in after.rounds for table in round.tables}
    for table in (table for round in before.rounds for table in round.tables if has_begun(table)):
        assert now[table.row.pk] == entries_at(table)


def no_game_starts_on_someone_who_has_withdrawn(before, after):
    earlier = {table.row.game_id for round in before.rounds for table in round.tables}
    for table in (table for round in after.rounds for table in round.tables):
        is_new = table.row.game_id and table.row.game_id not in earlier
        if is_new or (after.tournament.is_elsewhere and not table.is_over):
            assert {p.entry.pk for p in table.players if not p.place.is_absent} <= field_of(after)


def whoever_is_moved_is_told(before, after, told):
    if before.rounds and before.rounds[-1].row.state == "playing":
        was, round = seats_in(before.rounds[-1]), after.rounds[len(before.rounds) - 1]
        now = seats_in(round)
        typed = {pk for table in round.tables if table.is_over for pk in entries_at(table)}
        for pk in field_of(after) - typed:
            assert was.get(pk) == now.get(pk) or after.entries[pk].member_id in told


def an_unplayed_round_seats_those_who_belong_in_it(card, was_seated_again):
    round = card.proposed or (card.rounds[-1] if card.rounds else None)
    if card.tournament.is_over or round is None or any(map(has_begun, round.tables)):
        return
    expected = who_belongs_in(card, round)
    seated = seats_in(round).keys() & field_of(card)
    if card.proposed:
        assert seats_in(round).keys() == expected
    elif len(expected) >= 2 and was_seated_again:
        assert seated == expected
    elif len(expected) >= 2 and not card.tournament.is_elsewhere:
        assert seated >= expected
    if card.tournament.format == "knockout" and round.row.number > 1:
        assert {pk for pk in seated if seats_in(round)[pk]} <= expected


def who_belongs_in(card, round):
    tournament, earlier = card.tournament, card.before(round.row.number)
    here = {pk for pk in field_of(card) if card.entries[pk].is_checked_in}
    if tournament.format == "league":
        return field_of(card)
    if tournament.format == "knockout" and earlier.rounds:
        return the_best_of_each_table(card, earlier.rounds[-1], earlier.most_going_on)
    if tournament.format == "swiss" and round.row.number > tournament.rounds:
        ranked = [row.player for row in earlier.standings[1] if row.player in here]
        return set(ranked[: tournament.table_size])
    return here


def the_best_of_each_table(card, round, most):
    """A substitute stands for whoever they replaced. Anyone else who has gone makes room."""

    def holder(entry):
        return holder(card.entries[entry.replaced_by_id]) if entry.replaced_by_id else entry.pk

    holders = [holder(player.entry) for player in round.players]
    if len(holders) != len(set(holders)):  # a substitute from this same round has two claims
        return set(card.before(round.row.number + 1).going_on)
    through = {holder(player.entry) for player in round.byes} & field_of(card)
    for table in round.tables:
        stayed = [p for p in table.players if p.place.rank and not p.place.has_left]
        ranked = [holder(p.entry) for p in sorted(stayed, key=lambda p: p.place.rank)]
        places = max(1, min(most, len(table.players) - 1))
        through |= set([pk for pk in ranked if pk in field_of(card)][:places])
    return through


def a_league_plans_for_its_field(card):
    tournament = card.tournament
    if tournament.format == "league" and not tournament.is_over and len(field_of(card)) >= 2:
        for number in range(len(card.rounds) + 1, tournament.rounds + 1):
            assert tournament.schedule[1][number].players == field_of(card)


def trophies_and_places_follow_the_standings(card):
    tournament = card.tournament
    won = {trophy.member_id: trophy.rank for trophy in tournament.trophies.all()}
    if tournament.state != "finished":
        assert not won
        return
    last = card.rounds[-1]
    no_shows = {p.entry.pk for p in last.players if p.place.is_absent and last.row.is_final}
    for row in card.standings[1]:
        member = card.entries[row.player].member
        assert won.get(member.pk) in (None, row.rank if row.rank <= 3 else None)
        assert row.player not in no_shows or member.pk not in won
        said = "\n".join(text for text in news(member) if text.startswith(f"{tournament.name}:"))
        assert re.findall(r"our place is (\d+)", said)[-1] == str(row.rank)
