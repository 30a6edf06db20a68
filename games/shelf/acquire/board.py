"""What lies on the board, and what one more tile would do to it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from .chains import CHAINS, ENDING_SIZE, SAFE_SIZE, Chain, price
from .tiles import NEIGHBOURS, Tile, Tiles, around, connected

Effect: TypeAlias = Literal["alone", "found", "extend", "merge", "dead", "blocked"]
UNPLAYABLE = ("dead", "blocked")


class Board(NamedTuple):
    loose: Tiles = 0
    chains: tuple[Tiles, ...] = (0,) * len(CHAINS)

    def size(self, chain: Chain) -> int:
        return self.chains[chain].bit_count()

    def price(self, chain: Chain) -> int:
        return price(chain, self.chains[chain].bit_count())

    def covered(self) -> Tiles:
        return self.loose + sum(self.chains)

    def active_chains(self) -> list[Chain]:
        return [chain for chain in CHAINS if self.chains[chain]]

    def free_chains(self) -> list[Chain]:
        return [chain for chain in CHAINS if not self.chains[chain]]

    def largest(self, among: Sequence[Chain]) -> list[Chain]:
        most = max(map(self.size, among), default=0)
        return [chain for chain in among if self.size(chain) == most]

    def touching(self, tile: Tile) -> list[Chain]:
        neighbours = NEIGHBOURS[tile]
        return [chain for chain, tiles in enumerate(self.chains) if tiles & neighbours]

    def effect(self, tile: Tile) -> Effect:
        match self.touching(tile):
            case [] if not self.loose & NEIGHBOURS[tile]:
                return "alone"
            case []:
                return "blocked" if all(self.chains) else "found"
            case [_]:
                return "extend"
            case _:
                return "dead" if self.dead_squares() >> tile & 1 else "merge"

    def dead_squares(self) -> Tiles:
        """The squares beside two safe chains."""
        once = twice = 0
        for tiles in self.chains:
            if tiles.bit_count() >= SAFE_SIZE:
                beside = around(tiles)
                twice |= once & beside
                once |= beside
        return twice

    def can_take(self, tile: Tile) -> bool:
        return self.effect(tile) not in UNPLAYABLE

    def allows_the_end(self) -> bool:
        sizes = [tiles.bit_count() for tiles in self.chains if tiles]
        return bool(sizes) and (max(sizes) >= ENDING_SIZE or min(sizes) >= SAFE_SIZE)

    def with_loose(self, tile: Tile) -> "Board":
        return Board(self.loose | 1 << tile, self.chains)

    def joined(self, tile: Tile, to: Chain) -> "Board":
        """One chain takes the tile, the loose tiles it reaches and every chain it touches."""
        chains = list(self.chains)
        whole = connected(tile, through=self.loose)
        for chain in self.touching(tile):
            whole |= chains[chain]
            chains[chain] = 0
        chains[to] = whole
        return Board(self.loose & ~whole, tuple(chains))
