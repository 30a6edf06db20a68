"""Begins games in the site's database, and works out their moves in advance."""

import json
import secrets
from dataclasses import asdict
from random import Random
from typing import Any, cast

from django.db import transaction

from accounts.models import Member, Token, digest_of
from bench.speed.members import add_members
from fairtable.foundation import milliseconds
from fairtable.foundation.background.models import StoredEvent
from fairtable.hosting import startup
from fairtable.play.actions import begin
from fairtable.play.state.snapshot import Snapshot
from fairtable.tables.models import Seat, Table
from fairtable.tables.speeds import Speed, TimeControl
from games.abilities import abilities_of
from games.contract import HasUnlistedMoves

SEATS = 4
MOVES_IN_ALL = 15_000  # more than any trial plays
# The clocks run, but nobody reaches the end of one.
CONTROL = TimeControl(start=3600, increment=30, move=3600, overdraft=3600)


def begin_game(members: list[Member], game: str = "acquire") -> Snapshot:
    table = Table.objects.create(
        game=game,
        rules_version=1,
        most_seats=len(members),
        speed=Speed.CUSTOM,
        clock=asdict(CONTROL),
        rated=game == "acquire",
    )
    Seat.objects.bulk_create(Seat(table=table, member=member) for member in members)
    return begin(table, milliseconds.now())


def moves_of(snapshot: Snapshot, chance: Random, most: int) -> list[dict[str, Any]]:
    rules, position = snapshot.terms.rules, snapshot.position
    moves: list[dict[str, Any]] = []
    while len(moves) < most and (to_move := rules.to_move(position)):
        if abilities_of(rules).has_unlisted_moves:
            move = cast(HasUnlistedMoves[Any], rules).sample_move(position, to_move[0], chance)
        else:
            move = chance.choice(rules.legal_moves(position, to_move[0]))
        text = json.dumps({"type": "move", "version": len(moves), "move": move})
        moves.append({"seat": to_move[0], "text": text})
        position = rules.apply(position, to_move[0], move).state
    return moves


@transaction.atomic
def seed(count: int, game: str, seats: int) -> list[dict[str, Any]]:
    members, chance = add_members(seats * count), Random(0)
    tokens = {member.pk: secrets.token_urlsafe() for member in members}
    Token.objects.bulk_create(
        Token(member_id=member_id, label="benchmark", digest=digest_of(token))
        for member_id, token in tokens.items()
    )
    rounds = (begin_game(members[at : at + seats], game) for at in range(0, len(members), seats))
    return [
        {
            "id": snapshot.terms.table_id,
            "tokens": [tokens[occupant.member_id or 0] for occupant in snapshot.terms.occupants],
            "moves": moves_of(snapshot, chance, MOVES_IN_ALL // count),
        }
        for snapshot in rounds
    ]


def main(count: int, game: str = "acquire", seats: int = SEATS) -> list[dict[str, Any]]:
    startup.migrate()
    games = seed(count, game, seats)
    StoredEvent.objects.all().delete()  # or the handlers of every start would run during the trial
    return games
