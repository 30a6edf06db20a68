from fairtable.lobby import actions as lobby
from fairtable.play import actions as play
from tests.support.refusals import refused


def test_the_game_goes_on_without_a_zombie_who_buys_nothing_and_ranks_last(new_game):
    game = new_game(3)
    leaver, second, _third = game.players
    lobby.leave(leaver, game.id)
    assert game.mover == second
    with refused("zombie"):
        play.move(leaver, game.id, game.snapshot.version, {})
    game.play_to_the_end()
    buys = [m.move for m in game.table.moves.filter(seat=0) if m.move["type"] == "buy"]
    assert len(buys) > 5
    assert not any(buy["shares"] or buy["end"] for buy in buys)
    assert game.view()["result"]["ranks"][0] == 3


def test_once_there_is_a_zombie_the_others_leave_at_no_cost(new_game):
    game = new_game(3)
    assert not game.view()["free_to_leave"]
    play.leave(game.players[2], game.id)
    play.leave(game.players[0], game.id)
    seats = game.table.seats.all()
    assert [(s.departure, s.rank) for s in seats] == [("excused", 2), ("", 1), ("left", 3)]
    assert (game.table.state, game.table.ending) == ("finished", "last_player")
    assert not any(seat.occupied for seat in seats)


def test_with_no_person_left_the_game_is_abandoned(new_game, new_member):
    member = new_member()
    game = new_game([member], computer_players=2)
    play.leave(member, game.id)
    assert (game.view()["state"], game.view()["result"]) == ("abandoned", None)
    assert game.table.deadline is None


def test_being_a_zombie_belongs_to_one_seat(new_game):
    first = new_game(3)
    second = new_game(first.players)
    play.leave(second.mover, first.id)
    assert second.move().version == 1


def test_a_removed_member_becomes_a_zombie_in_every_game_and_frees_their_open_seats(new_game):
    games = [new_game(3)]
    banned, *others = games[0].players
    games.append(new_game(games[0].players))
    waiting = lobby.open_table(banned, lobby.TableRequest("acquire", 3))
    lobby.join(others[0], waiting.id)
    lobby.withdraw_everywhere(banned)
    assert [game.seat(banned)["departure"] for game in games] == ["removed", "removed"]
    assert [seat.member for seat in waiting.seats.all()] == [others[0]]


def test_conceding_is_an_ordinary_loss_in_a_game_for_two_only(new_game):
    with refused("not_for_two"):
        play.concede((three := new_game(3)).mover, three.id)
    game = new_game(2)
    for _ in range(30):
        game.move()
    scores = game.snapshot.terms.rules.result(game.snapshot.position).scores
    leader = scores.index(max(scores))
    play.concede(game.players[leader], game.id)
    assert game.view()["result"]["ranks"][leader] == 2
    assert not game.table.seats.exclude(departure="").exists()
    with refused("game_over"):
        play.concede(game.players[1 - leader], game.id)


def test_computer_players_move_with_no_browser_open(new_game, new_member, clock):
    member = new_member()
    game = new_game([member], computer_players=2)
    while game.snapshot.computer_to_move() is None:
        game.move()
    clock.advance(seconds=2)
    assert game.mover == member
