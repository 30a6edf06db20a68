"""The sample members. Their names have “sample” in them, so that nobody takes them for people."""

from dataclasses import dataclass

from accounts.actions import create_member
from accounts.models import Member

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
