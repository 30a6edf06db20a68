"""The sample members, with “sample” in their names, and the games that their club plays."""

from dataclasses import dataclass

from accounts.actions import create_member
from accounts.models import Member
from games.contract import About
from games.tools.discovery import OWN_PACKAGE
from games.tools.registry import GAMES, INSTALLED

# How often each plays any legal move in place of the computer player's, so that ratings differ.
CARELESSNESS = {
    "rook_sample": 0.0,
    "meeple_sample": 0.05,
    "domino_sample": 0.1,
    "marble_sample": 0.15,
    "knight_sample": 0.2,
    "token_sample": 0.3,
    "pawn_sample": 0.4,
    "joker_sample": 0.5,
    "spinner_sample": 0.3,
    "counter_sample": 0.2,
}

_OWN_KEYS = {each.game.about.key for each in INSTALLED if each.package == OWN_PACKAGE}
_OWN: list[About] = [game.about for key, game in GAMES.items() if key in _OWN_KEYS]

FAVOURITE = _OWN[0]
FOR_TWO = [about for about in _OWN[1:] if about.usual_players == 2][:2]
FOR_A_GROUP = [about for about in _OWN[1:] if about.usual_players > 2][:1]
# These get one game each.
TRIED_ONCE = [about for about in _OWN[1:] if about not in FOR_TWO + FOR_A_GROUP]


@dataclass(frozen=True)
class Cast:
    """Whoever tries the demo signs in as one of the first three. The site plays the regulars."""

    member: Member
    moderator: Member
    owner: Member
    regulars: list[Member]

    def __getitem__(self, piece: str) -> Member:
        return next(each for each in self.regulars if each.name == f"{piece}_sample")


def create_cast(password: str) -> Cast:
    return Cast(
        member=create_member("sample_member", password=password),
        moderator=create_member("sample_moderator", password=password, is_moderator=True),
        owner=create_member("sample_owner", password=password, is_owner=True),
        regulars=[create_member(name) for name in CARELESSNESS],
    )
