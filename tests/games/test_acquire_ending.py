import pytest

from games.contract import IllegalMove
from tests.games.acquire_positions import Table, acquire

FORTY = "LLLLLLLLLL " * 4 + ".......... TT"
SEVEN_CHAINS = "LL.TT.AA.FF ........... WW.CC.II... ........... #"


@pytest.mark.parametrize("picture", ["", FORTY, "LLLLLLLLLLL . TTTTTTTTTT"])
def test_the_end_cannot_be_announced_early(picture):
    with pytest.raises(IllegalMove, match="can be ended only"):
        Table(picture, "9G").place("9G").buy(end=True)


def test_the_announcer_still_buys_and_then_every_chain_on_the_board_pays():
    table = Table(FORTY, "11A", luxor=[1, 2, 0], tower=[0, 0, 1], imperial=[9, 0, 0])
    table.place("11A").buy("luxor", "luxor", end=True)
    result = acquire.result(table.state)
    assert (result.scores, result.ranks) == ((17000, 13000, 9200), (1, 2, 3))
    assert {str(label): row[0] for label, row in acquire.breakdown(table.state)} == {
        "Starting cash": 6000,
        "Shares bought": -2000,
        "Merger bonuses": 0,
        "Shares sold in mergers": 0,
        "Final bonuses": 10000,
        "Shares sold at the end": 3000,
    }


def test_nobody_has_to_announce_the_end():
    assert Table(FORTY, "11A").place("11A").buy().view["to_move"] == 1


def test_the_end_may_be_announced_if_it_could_be_when_the_turn_began():
    table = Table("LLLLLLLLLL . #", "11A", others=["2C", "12I"]).place("11A").buy()
    table.place("2C").choose("tower")
    assert table.view["may_end"]
    assert not table.buy().view["may_end"]


def test_equal_cash_shares_a_rank():
    table = Table(FORTY, "11A", luxor=[2, 2, 0]).place("11A").buy(end=True)
    assert acquire.result(table.state).ranks == (1, 1, 3)


def test_the_game_ends_after_a_whole_round_without_a_placement():
    table = Table(SEVEN_CHAINS, "9G 2E", others=["1F", ""]).place("9G").buy()
    assert table.buy().buy().view["phase"] == "buy"
    assert table.buy().view["phase"] == "over"


def test_the_game_ends_when_every_hand_is_empty():
    table = Table("LLLLLLLLLLL . TTTTTTTTTTT", "9G 1B", others=["", ""], bag="2B")
    assert table.place("9G").buy().view["phase"] == "over"
