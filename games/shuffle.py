"""Chance that anyone can check, and that no release of Python can change."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import islice
from random import Random
from typing import TypeVar

T = TypeVar("T")


def shuffled(pieces: Iterable[str], seed: str, deal: int = 0) -> list[str]:
    """The pieces in the order of the SHA-256 of `seed:deal:piece`."""
    return sorted(pieces, key=lambda piece: sha256(f"{seed}:{deal}:{piece}".encode()).digest())


def roll(seed: str, name: str, sides: int = 6) -> int:
    """A die, from 1 to `sides`: the SHA-256 of `seed:name` as a number, modulo `sides`, plus 1."""
    return int.from_bytes(sha256(f"{seed}:{name}".encode()).digest()) % sides + 1


def seed_hash(seed: str) -> str:
    """Shown from the start of a game, so that its seed cannot be swapped afterwards."""
    return sha256(seed.encode()).hexdigest()


def redealt(piles: Sequence[Sequence[T]], rng: Random) -> list[tuple[T, ...]]:
    """The same pieces, mixed into piles of the same sizes. For `disguise`, and never for a deal."""
    pieces = [piece for pile in piles for piece in pile]
    rng.shuffle(pieces)
    rest = iter(pieces)
    return [tuple(islice(rest, len(pile))) for pile in piles]
