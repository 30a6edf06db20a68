from fairtable.play import actions as play
from fairtable.reviews.actions import try_again


def test_computers_keep_their_names_and_the_game_is_marked_as_a_second_try(
    client, new_game, new_member
):
    member = new_member()
    game = new_game([member, new_member()], computer_players=4)
    game.move()
    for player in filter(None, game.players):
        play.leave(player, game.id)
    again = try_again(member, game.table, 0, game.players.index(member), "easy")
    names = [seat.name for seat in game.table.seats.all()]
    assert [seat.name for seat in again.seats.all()] == [
        "Computer 5" if name == "east" else name for name in names
    ]

    play.leave(member, again.id)
    client.force_login(member)
    assert "A second try" in client.get(f"/tables/{again.id}/result/").text
    assert "second try" not in client.get(f"/tables/{game.id}/result/").text
