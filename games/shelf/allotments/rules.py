"""Three seasons. Each has six weeks of planting, then a market, then the show."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from games.immutable import members, put
from games.shuffle import shuffled

from .plot import BARE, CROPS, SHAPES, Land, Plot, Squares, fitting, land_from
from .prizes import IN_A_GAME, PRIZES, winnings

SEASONS, WEEKS_A_SEASON, PACKETS_A_WEEK = 3, 6, 3
WEEKS = SEASONS * WEEKS_A_SEASON
PRICES = (1, 2, 3, 5, 8)  # coins a plant, from the commonest crop to the scarcest


class Packet(NamedTuple):
    crop: int
    shape: str


class Planting(NamedTuple):
    packet: int | None  # None is a week's rest
    squares: Squares = 0


class Sale(NamedTuple):
    crops: tuple[int, ...]


Choice: TypeAlias = Planting | Sale
REST = Planting(None)


class Takings(NamedTuple):
    """What a player made at the end of a season."""

    sold: tuple[int, ...]  # plants, by crop
    market: int
    show: tuple[int, ...]  # by prize

    @property
    def coins(self) -> int:
        return self.market + sum(self.show)


class Season(NamedTuple):
    prices: tuple[int, ...]
    takings: tuple[Takings, ...]  # by seat


class State(NamedTuple):
    land: Land
    prizes: tuple[str, ...]
    packets: tuple[tuple[Packet, ...], ...]  # by week. Those from `weeks_seen` on are secret.
    plots: tuple[Plot, ...]
    chosen: tuple[Choice | None, ...]  # by seat, and secret until all have chosen
    week: int = 0  # how many have been planted
    seasons: tuple[Season, ...] = ()  # those that are over
    planted: tuple[Planting, ...] = ()  # last week, by seat; a market clears it

    @property
    def is_over(self) -> bool:
        return len(self.seasons) == SEASONS

    @property
    def weeks_to_market(self) -> int:
        return (len(self.seasons) + 1) * WEEKS_A_SEASON - self.week

    @property
    def is_market(self) -> bool:
        return not self.weeks_to_market

    @property
    def weeks_seen(self) -> int:
        return min(WEEKS, self.week + (1 if self.is_market else 2))

    @property
    def offer(self) -> tuple[Packet, ...]:
        return self.packets[self.week]

    @property
    def supply(self) -> list[int]:
        """By crop, the plants that the whole table grows."""
        return [sum(map(self.land.plants, crop)) for crop in zip(*self.plots, strict=True)]

    def coins(self, seat: int) -> int:
        return sum(season.takings[seat].coins for season in self.seasons)


def packets_from(seed: str) -> tuple[tuple[Packet, ...], ...]:
    """No week offers a crop or a shape twice."""
    return tuple(
        tuple(
            Packet(CROPS.index(crop), shape)
            for crop, shape in zip(
                shuffled(CROPS, seed, week)[:PACKETS_A_WEEK],
                shuffled(SHAPES, seed, week),
                strict=False,
            )
        )
        for week in range(WEEKS)
    )


def opening(players: int, seed: str) -> State:
    prizes = tuple(shuffled(PRIZES, seed)[:IN_A_GAME])
    return State(land_from(seed), prizes, packets_from(seed), (BARE,) * players, (None,) * players)


def prices(supply: Sequence[int]) -> tuple[int, ...]:
    """By crop. Crops that tie all get the lowest of their prices."""
    return tuple(PRICES[sum(other > plants for other in supply)] for plants in supply)


@lru_cache(maxsize=128)  # views and moves ask again until every seat has chosen
def plantings(land: Land, plot: Plot, offer: Sequence[Packet]) -> tuple[Planting, ...]:
    """Where no packet fits, any of them may be sown on a single square."""
    free = land.free(plot)
    whole = [
        Planting(number, place)
        for number, packet in enumerate(offer)
        for place in fitting(packet.shape, free)
    ]
    singles = (Planting(number, 1 << n) for number in range(len(offer)) for n in members(free))
    return tuple(whole or [*singles] or [REST])


def sales(plot: Plot) -> list[Sale]:
    sets: list[tuple[int, ...]] = [()]
    for crop, grown in enumerate(plot):
        if grown:
            sets += [(*each, crop) for each in sets]
    return [*map(Sale, sets)]


def choices(state: State, seat: int) -> Sequence[Choice]:
    plot = state.plots[seat]
    return sales(plot) if state.is_market else plantings(state.land, plot, state.offer)


def after_planting(plot: Plot, offer: Sequence[Packet], planting: Planting) -> Plot:
    if planting.packet is None:
        return plot
    crop = offer[planting.packet].crop
    return put(plot, crop, plot[crop] | planting.squares)


def after_sale(plot: Plot, sale: Sale) -> Plot:
    return tuple([0 if crop in sale.crops else grown for crop, grown in enumerate(plot)])


def plot_after(state: State, seat: int, choice: Choice) -> Plot:
    if isinstance(choice, Sale):
        return after_sale(state.plots[seat], choice)
    return after_planting(state.plots[seat], state.offer, choice)


def takings(state: State, plot: Plot, sale: Sale, at: Sequence[int]) -> Takings:
    sold = tuple(state.land.plants(grown) * (crop in sale.crops) for crop, grown in enumerate(plot))
    market = sum(plants * price for plants, price in zip(sold, at, strict=True))
    return Takings(sold, market, tuple(winnings(state.prizes, after_sale(plot, sale), state.land)))


def play(state: State, seat: int, choice: Choice) -> State:
    chosen = put(state.chosen, seat, choice)
    made = [each for each in chosen if each is not None]
    if len(made) < len(chosen):
        return state._replace(chosen=chosen)
    plots = tuple(plot_after(state, each, made[each]) for each in range(len(made)))
    after = state._replace(plots=plots, chosen=(None,) * len(made))
    if not state.is_market:
        planted = tuple(each for each in made if isinstance(each, Planting))
        return after._replace(week=state.week + 1, planted=planted)
    at, sold = prices(state.supply), [each for each in made if isinstance(each, Sale)]
    earned = (takings(state, plot, sale, at) for plot, sale in zip(state.plots, sold, strict=True))
    return after._replace(seasons=(*state.seasons, Season(at, tuple(earned))), planted=())
