"""Forced moves and standing orders, which the site makes for a player of a turn-based game."""

from types import SimpleNamespace

import pytest

from fairtable.notifications.models import Notification
from fairtable.play import actions as play
from fairtable.play.turn_based import holidays, preferences, private
from fairtable.presence import actions as presence
from games.optional import forced_move
from games.shelf.acquire import Acquire
from games.shelf.acquire.house_rules import HouseRules
from games.shelf.acquire.state import Purse
from games.shelf.hearts import Hearts
from games.shelf.reversi import Reversi
from tests.support.jobs import run_jobs
from tests.support.refusals import refused
from tests.support.results import signed_in


@pytest.fixture(autouse=True)
def _known_deal(monkeypatch):
    monkeypatch.setattr(play, "secrets", SimpleNamespace(token_hex=lambda size: "41"))


def positions(game, players):
    state = game.setup(players, "41")
    while to_move := game.to_move(state):
        yield state, to_move[0]
        state = game.apply(state, to_move[0], game.neutral_move(state, to_move[0])).state


def test_an_empty_purse_forces_a_move_only_when_everyone_sees_it():
    game = Acquire()
    state = next(s for s, _ in positions(game, 3) if s.phase == "buy" and s.board.active_chains())
    assert forced_move(game, state, state.mover) is None
    broke = state.with_purse(state.mover, Purse(purchases=6000))
    assert forced_move(game, broke, state.mover) == {"type": "buy", "shares": [], "end": False}
    assert (
        forced_move(game, broke._replace(rules=HouseRules(hidden_cash=True)), state.mover) is None
    )


def test_a_single_playable_card_is_forced_only_as_the_last_or_the_opening_lead():
    game, kept_secret = Hearts(), 0
    for state, seat in positions(game, 4):
        moves, forced = game.legal_moves(state, seat), forced_move(game, state, seat)
        opens_the_round = not state.tricks and moves[0].get("card") == "2C"
        is_public = opens_the_round or len(state.hands[seat]) == 1
        assert forced == (moves[0] if is_public else None)
        kept_secret += len(moves) == 1 and not is_public
    assert kept_secret


def test_a_game_with_no_secrets_has_forced_moves_without_a_method():
    game = Reversi()
    seen = {
        (len(game.legal_moves(state, seat)) == 1, forced_move(game, state, seat) is not None)
        for state, seat in positions(game, 2)
    }
    assert seen == {(True, True), (False, False)}


@pytest.mark.parametrize(("speed", "is_made"), [("day", True), ("slow", False)])
def test_a_forced_move_is_made_only_for_whoever_asked_and_only_in_slow_games(
    new_member, new_game, clock, speed, is_made
):
    members = [new_member(), new_member()]
    preferences.change_preferences(members[0], confirming="never", lets_site_move=True)
    game = new_game(members, speed=speed)
    run_jobs()
    asked_to_buy_nothing = set()
    while len(game.table.moves.all()) < 8:
        snapshot, mover = game.snapshot, game.mover
        rules, seat = snapshot.terms.rules, snapshot.people_to_move()[0]
        if snapshot.position.phase == "buy" and not snapshot.position.board.active_chains():
            asked_to_buy_nothing.add(mover)
        play.move(mover, game.id, snapshot.version, rules.neutral_move(snapshot.position, seat))
    assert asked_to_buy_nothing == ({members[1]} if is_made else set(members))


def before_a_merger(game):
    """Plays on until the next move will call on another player to dispose of three shares."""
    rules = game.snapshot.terms.rules
    while True:
        snapshot = game.snapshot
        state, seat = snapshot.position, snapshot.people_to_move()[0]
        for move in rules.legal_moves(state, seat) if state.phase != "buy" else []:
            after = rules.apply(state, seat, move).state
            options = rules.view(after, None)["options"]
            if after.phase == "dispose" and after.actor != seat and options["held"] >= 3:
                return move, after.actor, options
        game.move()


def test_an_order_is_private_is_carried_out_once_and_ends_no_holiday(new_game, clock):
    game = new_game(3, speed="week")
    move, seat, options = before_a_merger(game)
    holder, mover, chain = game.players[seat], game.mover, options["chain"]
    before = game.snapshot
    presence.record(seen=[holder.pk], acted=[holder.pk])  # as any request of theirs would
    seen_by_others = game.view(mover)
    answer = signed_in(holder).post(
        f"/api/tables/{game.id}/orders",
        {"key": chain, "value": "trade_and_sell"},
        "application/json",
    )
    assert {order["key"]: order["value"] for order in answer.json()}[chain] == "trade_and_sell"
    assert game.view(mover) == seen_by_others
    assert (
        game.snapshot.proceedings.edition == before.proceedings.edition
    )  # so no view is sent again
    holidays.start_holiday(holder, 3)

    clock.advance(hours=1)
    play.move(mover, game.id, before.version, move)
    run_jobs()
    traded = options["max_trade"]
    made = game.table.moves.get(version=before.version + 2)
    assert (made.seat, made.move) == (
        seat,
        {"type": "dispose", "trade": traded, "sell": options["held"] - traded},
    )
    earlier, now = before.proceedings.seats[seat], game.snapshot.proceedings.seats[seat]
    assert now.orders == {}
    told = [each.member for each in Notification.objects.filter(kind="table_news")]
    assert told == [holder]
    assert "was carried out" in holder.notifications.get(kind="table_news").text
    assert (now.last_moved_at, now.own_move_version) == (
        earlier.last_moved_at,
        earlier.own_move_version,
    )
    assert holidays.current_holiday(holder)
    assert "holiday_until" in game.seat(holder)


def test_an_order_can_be_taken_back_and_a_wrong_one_is_refused(new_game, new_member, clock):
    game = new_game(3, speed="week")
    move, seat, options = before_a_merger(game)
    holder, chain = game.players[seat], options["chain"]
    with refused("bad_order"):
        private.leave_order(holder, game.id, chain, "burn")
    with refused("no_order"):
        private.leave_order(holder, game.id, "ritz", "sell")
    with refused("not_seated"):
        private.orders_of(new_member(), game.id)
    private.leave_order(holder, game.id, chain, "sell")
    private.leave_order(holder, game.id, chain, "ask")
    play.move(game.mover, game.id, game.snapshot.version, move)
    assert game.mover == holder
    with refused("no_order"):  # the decision is now theirs to make
        private.leave_order(holder, game.id, chain, "sell")
