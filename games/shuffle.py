"""Chance that anyone can check, and that no release of Python can change."""

from collections.abc import Iterable
from hashlib import sha256


def shuffled(pieces: Iterable[str], seed: str, deal: int = 0) -> list[str]:
    """The pieces in the order of the SHA-256 of `seed:deal:piece`."""
    return sorted(pieces, key=lambda piece: sha256(f"{seed}:{deal}:{piece}".encode()).digest())


def roll(seed: str, name: str, sides: int = 6) -> int:
    """A die, from 1 to `sides`: the SHA-256 of `seed:name` as a number, modulo `sides`, plus 1."""
    return int.from_bytes(sha256(f"{seed}:{name}".encode()).digest()) % sides + 1


def seed_hash(seed: str) -> str:
    """Shown from the start of a game, so that its seed cannot be swapped afterwards."""
    return sha256(seed.encode()).hexdigest()
