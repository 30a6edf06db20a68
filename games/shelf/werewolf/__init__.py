"""Werewolf: find the wolves among you by day, before they take the village by night."""

from collections.abc import Sequence
from string import ascii_lowercase

from games.base import BaseGame
from games.claims import check_claim
from games.contract import TABLE_CHAT, About, Channel, Json, Move, Phase, Seat
from games.messages import GameName, Message, say
from games.options import Options, complete, without_defaults
from games.shuffle import roll

from . import computer, log, roles, rules
from .lesson import FirstGame
from .rules import OPTIONS, State
from .view import disguised, view_of


class Werewolf(BaseGame[State]):
    about = About(
        key="werewolf",
        name=GameName("Werewolf"),
        players=roles.PLAYERS,
        usual_players=8,
        minutes=15,
        minutes_a_player=2,
        summary=say("Some of you are secretly wolves. Talk, bluff and vote. No narrator needed."),
        credits=say("A folk party game, after Dimitry Davidoff's Mafia."),
        score_label=say("Win"),
        options=OPTIONS,
        list_order=90,
        margin_matters=False,
        can_be_rated=False,
    )
    move_fields = ("type", "target")
    lesson = FirstGame()

    def setup(self, players: int, seed: str, options: Options | None = None) -> State:
        chosen = complete(OPTIONS, options)
        return State(
            seed,
            roles.dealt(players, seed),
            living=tuple(range(players)),
            day_minutes=int(chosen["day_minutes"]),
            whispers=bool(chosen["whispers"]),
        )

    def to_move(self, state: State) -> Sequence[Seat]:
        return state.awaited

    def optional_movers(self, state: State) -> Sequence[Seat]:
        """A choice at night is final: only those with a power would ever change theirs."""
        return () if state.is_night else [seat for seat, _ in state.choices]

    def seats_out(self, state: State) -> Sequence[Seat]:
        return [seat for seat in range(len(state.roles)) if seat not in state.living]

    def timed_phase(self, state: State) -> Phase | None:
        """By day, computer players' votes would settle the matter before anyone had talked."""
        if state.winner is not None:
            return None
        return Phase(len(state.past), state.seconds, people_first=not state.is_night)

    def moves(self, state: State, seat: Seat) -> Sequence[Move]:
        return [rules.pointing(state, target) for target in rules.targets(state, seat)]

    def play(self, state: State, seat: Seat, move: Move) -> State:
        return rules.play(state, seat, move["target"])

    def refusal(self, state: State, seat: Seat, move: Move) -> Message:
        return rules.why_not(state)

    def narrate(self, before: State, seat: Seat, move: Move, after: State) -> Sequence[Message]:
        return log.lines(before, seat, move["target"], after)

    def secret_sides(self, state: State) -> Sequence[int]:
        return [state.side_of(seat).value for seat in range(len(state.roles))]

    def chat_channels(self, state: State) -> Sequence[Channel]:
        """At night every living player has one chat, and all of those look alike."""
        channels = [
            Channel(TABLE_CHAT, say("The village"), () if state.is_night else state.living),
            Channel("dead", say("The dead"), self.seats_out(state)),
        ]
        if state.is_night and state.whispers:
            pack, label = [seat for seat in state.wolves if seat in state.living], say("Whisper")
            alone = [seat for seat in state.living if seat not in pack]
            channels.append(Channel("wolves", label, pack))
            channels += [Channel(f"note_{ascii_lowercase[seat]}", label, [seat]) for seat in alone]
        return channels

    def scores(self, state: State) -> Sequence[int]:
        return [int(side == state.winner) for side in self.secret_sides(state)]

    def progress(self, state: State) -> int:
        players = len(state.roles)
        return 100 * (players - len(state.living)) // players if state.winner is None else 100

    def neutral_move(self, state: State, seat: Seat) -> Move:
        """An absent player accuses nobody. An absent wolf follows the pack, or hunts by lot."""
        if not state.is_night:
            return rules.pointing(state, None)
        pack = state.wolves if seat in state.wolves else [seat]
        if seat in state.wolves and (agreed := rules.prey(state, state.choices)) is not None:
            return rules.pointing(state, agreed)
        others = [other for other in state.living if other not in pack]
        lot = roll(state.seed, f"absent:{state.number}:{seat}", len(others))
        return rules.pointing(state, others[lot - 1])

    def deal_fields(self, opening: State, last: State) -> Json:
        chosen: Options = {"day_minutes": opening.day_minutes, "whispers": opening.whispers}
        options, cast = without_defaults(OPTIONS, chosen), [role.value for role in opening.roles]
        return {"seed": opening.seed, "options": options, "roles": cast}

    def check_ending(self, state: State, record: Json) -> None:
        super().check_ending(state, record)
        if "roles" in record:
            check_claim("roles", record["roles"], [role.value for role in state.roles])

    disguise = staticmethod(disguised)
    computer_move = staticmethod(computer.move)
    view = show = staticmethod(view_of)  # the card's `targets` are the legal moves
