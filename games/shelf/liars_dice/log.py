"""What happened, in sentences."""

from games.messages import Message, Player, say

from .rules import State


def lines(before: State, after: State) -> list[Message]:
    played, player = before.round, Player(before.round.mover)
    if bid := after.round.bid:
        return [say("%(player)s bids %(bid)s.", player=player, bid=bid.spoken)]
    (bidder, bid), loser = played.bids[-1], played.loser
    said = [
        say(
            "%(player)s calls %(bidder)s a liar. The bid was %(bid)s, and the dice show %(found)s.",
            player=player,
            bidder=Player(bidder),
            bid=bid.spoken,
            found=played.found,
        )
    ]
    if left := len(after.round.hands[loser]):
        lost = say("%(player)s loses a die, and has %(n)s left.", player=Player(loser), n=left)
        return [*said, lost]
    return [*said, say("%(player)s loses their last die, and is out.", player=Player(loser))]
