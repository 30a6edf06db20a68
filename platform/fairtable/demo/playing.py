"""How sample members open tables, move and give thumbs."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, cast

from accounts.models import Member
from fairtable.demo.cast import CARELESSNESS
from fairtable.foundation import milliseconds
from fairtable.lobby import actions as lobby
from fairtable.play import actions as play
from fairtable.play.moving.changes import change
from fairtable.play.state.draft import Draft
from fairtable.play.state.snapshot import Snapshot
from fairtable.tables.models import Table
from games.abilities import abilities_of
from games.contract import HasUnlistedMoves, Move
from games.optional import known_to
from games.options import Options
from reputation.actions import Answer, give_thumbs
from reputation.models import Verdict

chance = Random()


def gather(players: Sequence[Member], request: lobby.TableRequest) -> Table:
    host, *guests = players
    table = lobby.open_table(host, request, by_program=True)
    for guest in guests:
        lobby.join(guest, table.id, by_program=True)
    return table


def begin(game: str, players: Sequence[Member], options: Options | None = None) -> Table:
    table = gather(players, lobby.TableRequest(game, len(players), options=options))
    return lobby.start(players[0], table.id)


def move(member: Member, snapshot: Snapshot) -> Snapshot:
    return play.move(member, snapshot.terms.table_id, snapshot.version, _choose(member, snapshot))


def play_on(
    table: Table,
    players: Sequence[Member],
    until: Callable[[Snapshot], bool] = lambda _snapshot: False,
    think: Callable[[], None] = lambda: None,
) -> None:
    """To the end of the game, or until then. The moves share one commit, which is far quicker."""

    def edit(draft: Draft) -> None:
        while (snapshot := draft.snapshot).is_playing and not until(snapshot):
            think()
            draft.now, member = max(draft.now, milliseconds.now()), to_move(snapshot, players)[0]
            play.moving(member, snapshot.version, _choose(member, snapshot))(draft)

    change(table.id, edit, milliseconds.now())


def _choose(member: Member, snapshot: Snapshot) -> Move:
    rules, seat = snapshot.terms.rules, snapshot.player_seat(member.pk)
    if abilities_of(rules).has_unlisted_moves and not rules.about.has_computer_player:
        return cast(HasUnlistedMoves[Any], rules).sample_move(snapshot.position, seat, chance)
    if chance.random() < CARELESSNESS.get(member.name, 0):
        return chance.choice(rules.legal_moves(snapshot.position, seat))
    return rules.computer_move(known_to(rules, snapshot.position, seat), seat, chance)


def to_move(snapshot: Snapshot, among: Sequence[Member]) -> list[Member]:
    awaited = {snapshot.terms.occupants[seat].member_id for seat in snapshot.people_to_move()}
    return [member for member in among if member.pk in awaited]


def judge_opponents(giver: Member, table: Table) -> None:
    """Red for whoever walked out, and green for the others."""
    answers = [
        Answer(seat.member, Verdict.DOWN if seat.departure else Verdict.UP, "leaving")
        for seat in table.seats.select_related("member")
        if seat.member and seat.is_members and seat.member != giver
    ]
    give_thumbs(giver, table, answers)
