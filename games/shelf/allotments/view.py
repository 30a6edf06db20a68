"""What a seat sees: all but the others' choices, and the packets after next week's."""

from collections.abc import Iterable
from functools import lru_cache
from string import ascii_lowercase, digits

from games.contract import Json, Seat
from games.immutable import members, put

from . import rules
from .moves import move_of
from .plot import CROPS, HEIGHT, SIZES, WIDTH, Land, Plot, squares
from .prizes import PRIZES, winnings
from .rules import Packet, Sale, Season, State, Takings

MARKS = "01234"  # in a plot's string, each crop is its place in CROPS
BASE_36 = digits + ascii_lowercase
# Each seat that has yet to choose is sent a view after every other seat's choice.
_PLOTS_REMEMBERED = 512


def view_of(state: State, seat: Seat | None) -> Json:
    own, land = None if seat is None else state.chosen[seat], state.land
    supply, offer = state.supply, () if state.is_over or state.is_market else state.offer
    return {
        "phase": "over" if state.is_over else "market" if state.is_market else "planting",
        "week": state.week,
        "pond": [*members(land.pond)],
        "rocks": [*members(land.rocks)],
        "wet": [*members(land.wet)],
        "yields": _yields(land),
        "prizes": [{"key": key, "pays": PRIZES[key].pays} for key in state.prizes],
        "packets": [
            [{"crop": CROPS[crop], "shape": shape} for crop, shape in week]
            for week in state.packets[state.week : state.weeks_seen]
        ],
        "supply": supply,
        "prices": [*rules.prices(supply)],
        "prices_after": _prices_after(tuple(supply), offer),
        "players": [_player(state, each) for each in range(len(state.plots))],
        "past_prices": [[*season.prices] for season in state.seasons],
        "choice": None if own is None else move_of(own),
        "options": [] if seat is None or state.is_over else _options(state, seat),
    }


@lru_cache(_PLOTS_REMEMBERED)
def _yields(land: Land) -> list[int]:
    return [land.plants(1 << square) for square in range(WIDTH * HEIGHT)]


@lru_cache(_PLOTS_REMEMBERED)
def _prices_after(supply: tuple[int, ...], offer: tuple[Packet, ...]) -> list[list[list[int]]]:
    """By packet and by the plants that it grows: the prices if nothing else were planted."""
    return [
        [
            [*rules.prices(put(supply, crop, supply[crop] + plants))]
            for plants in range(2 * SIZES[shape] + 1)  # every square may be wet
        ]
        for crop, shape in offer
    ]


def _player(state: State, seat: Seat) -> Json:
    plot = state.plots[seat]
    return {
        "plot": _written(plot),
        "coins": state.coins(seat),
        "show": winnings(state.prizes, plot, state.land),
        "has_chosen": state.chosen[seat] is not None,
        "planted": move_of(state.planted[seat]) if state.planted else None,
        "seasons": [
            {"sold": [*sold], "market": market, "show": [*show]}
            for sold, market, show in (season.takings[seat] for season in state.seasons)
        ],
    }


@lru_cache(_PLOTS_REMEMBERED)
def _written(plot: Plot) -> str:
    marks = {n: mark for mark, crop in zip(MARKS, plot, strict=True) for n in members(crop)}
    return "".join(marks.get(n, ".") for n in range(WIDTH * HEIGHT))


def _options(state: State, seat: Seat) -> list[Json]:
    """What the show would pay after each legal move. Once the seat has chosen, only that one.

    There can be 200, so each is a short key: a planting's squares under its packet's number, or
    a sale's crops.
    """
    plot, own = state.plots[seat], state.chosen[seat]
    offer = () if state.is_market else state.offer
    options: list[Json] = [{} for _ in range(len(offer) or 1)]
    for choice, show in _shows(state.land, state.prizes, plot, offer):
        if own is not None and choice != own:
            continue
        if isinstance(choice, Sale):
            options[0][_key(choice.crops)] = [*show]
        elif choice.packet is not None:
            options[choice.packet][_key(members(choice.squares))] = [*show]
    return options


def _key(numbers: Iterable[int]) -> str:
    return "".join([BASE_36[n] for n in numbers])


@lru_cache(_PLOTS_REMEMBERED)
def _shows(
    land: Land, prizes: tuple[str, ...], plot: Plot, offer: tuple[Packet, ...]
) -> tuple[tuple[rules.Choice, tuple[int, ...]], ...]:
    plots: dict[rules.Choice, Plot]
    if offer:
        plots = {
            each: rules.after_planting(plot, offer, each)
            for each in rules.plantings(land, plot, offer)
        }
    else:
        plots = {each: rules.after_sale(plot, each) for each in rules.sales(plot)}
    return tuple((choice, tuple(winnings(prizes, after, land))) for choice, after in plots.items())


def state_in(view: Json) -> State:
    """The position that a view shows, without anyone's choice or the packets of other weeks."""
    players = view["players"]
    seen = [tuple(Packet(CROPS.index(p["crop"]), p["shape"]) for p in w) for w in view["packets"]]
    return State(
        Land.of(squares(view["pond"]), squares(view["rocks"])),
        tuple(prize["key"] for prize in view["prizes"]),
        (*[()] * view["week"], *seen),
        tuple(_read(player["plot"]) for player in players),
        (None,) * len(players),
        view["week"],
        tuple(
            Season(tuple(prices), tuple(_takings(each["seasons"][number]) for each in players))
            for number, prices in enumerate(view["past_prices"])
        ),
    )


def _read(written: str) -> Plot:
    return tuple(squares(n for n, each in enumerate(written) if each == mark) for mark in MARKS)


def _takings(shown: Json) -> Takings:
    return Takings(tuple(shown["sold"]), shown["market"], tuple(shown["show"]))
