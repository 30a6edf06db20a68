"""The views carry what the tables preview, so that the browser needs no rules for it."""

import pytest

from games.contract import IllegalMove
from games.shelf.acquire import buying
from games.shelf.acquire.chains import CHAIN_BY_KEY
from games.shelf.backgammon.board import BAR, START, after_hop, in_order, plays
from games.tools.registry import GAMES
from tests.games.playing import sample_games

ACQUIRE = GAMES["acquire"]


def steps(key):
    return [step for played in sample_games(key) for step in played.steps]


@pytest.mark.parametrize("key", ["acquire", "hearts"])
def test_only_the_mover_is_shown_a_forced_move(key):
    game, forced = GAMES[key], 0
    for state, seat, move in steps(key):
        assert game.view(state, None)["forced"] is None
        if shown := game.view(state, seat)["forced"]:
            assert game.legal_moves(state, seat) == [shown] == [move]
            forced += 1
    assert forced


def test_a_merger_pays_what_its_preview_said():
    compared = 0
    for state, seat, move in steps("acquire"):
        merger = ACQUIRE.view(ACQUIRE.play(state, seat, move), seat)["merger"]
        for defunct in merger["defuncts"] if merger and move["type"] == "place" else ():
            assert ACQUIRE.view(state, seat)["would_pay"][defunct["chain"]][0] == defunct["paid"]
            compared += 1
    assert compared


def test_a_last_purchase_ends_the_game_as_its_preview_said():
    compared = 0
    for state, seat, _ in steps("acquire"):
        view = ACQUIRE.view(state, seat)
        for move in ACQUIRE.legal_moves(state, seat):
            if move.get("end"):
                worths = [player["worth"] for player in view["players"]]
                for key, paid in view["would_pay"].items():
                    changes = zip(worths, paid[0], paid[move["shares"].count(key)], strict=True)
                    worths = [worth - now + then for worth, now, then in changes]
                assert worths == list(ACQUIRE.scores(ACQUIRE.play(state, seat, move)))
                compared += 1
    assert compared


def test_a_cart_is_barred_exactly_when_the_rules_refuse_it():
    reasons = set()
    for state, seat, move in steps("acquire")[::5]:
        view = ACQUIRE.view(state, seat)
        if move["type"] != "buy":
            continue
        assert ACQUIRE.view(state, (seat + 1) % state.players)["barred"] == {}
        for cart in (legal["shares"] for legal in ACQUIRE.legal_moves(state, seat)):
            for chain in view["chains"] if len(cart) < view["options"]["limit"] else ():
                larger = sorted([*cart, chain["key"]])
                initials = "".join(key[0].upper() for key in larger)
                if why := next((why for why, it in view["barred"].items() if initials in it), None):
                    reasons.add(why)
                    with pytest.raises(IllegalMove, match="costs" if why == "too_dear" else "bank"):
                        buying.buy(state, [CHAIN_BY_KEY[key] for key in larger], [])
                elif chain["size"]:
                    buying.buy(state, [CHAIN_BY_KEY[key] for key in larger], [])
    assert reasons == {"too_dear", "sold_out"}


def test_backgammons_stages_lead_to_every_legal_play_in_every_order_and_to_no_other():
    def walks(stages, stage, board, made):
        if not stages[stage]:
            yield made
        for start, end, _die, hits, onward in stages[stage]:
            after = after_hop(board, (start, end))
            assert board[0][start]
            assert after[1][BAR] == board[1][BAR] + hits
            yield from walks(stages, onward, after, (*made, (start, end)))

    game = GAMES["backgammon"]
    states = [state for state, _, _ in steps("backgammon") if state.dice]
    assert len(states) > 100
    for state in states:
        found = walks(game.view(state, None)["stages"], -1, state.board, ())
        assert set(map(in_order, found)) == set(plays(state.board, state.dice))

    start = states[0]._replace(sides=(START, START), dice=(6, 1))
    orders = set(walks(game.view(start, None)["stages"], -1, start.board, ()))
    assert {((13, 7), (8, 7)), ((8, 7), (13, 7))} <= orders


def test_a_planting_alone_leads_to_the_prices_that_its_preview_said():
    game, compared = GAMES["allotments"], 0
    for state, seat, move in steps("allotments"):
        if len(state.plots) == 1 and move["type"] == "plant":
            view, after = game.view(state, seat), game.view(game.play(state, seat, move), seat)
            plants = sum(view["yields"][square] for square in move["squares"])
            assert view["prices_after"][move["packet"]][plants] == after["prices"]
            compared += 1
    assert compared
