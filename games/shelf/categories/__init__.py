"""Categories: one letter, six categories, and everyone writing at once."""

from collections.abc import Sequence
from random import Random

from games.base import BaseGame
from games.contract import About, Json, Move, Phase, Seat
from games.messages import GameName, Message, Player, say
from games.options import Options, complete
from games.venue import ClubList, Venue

from . import erasing, rules, samples, scoring
from .language import language, nearest
from .lesson import FirstGame
from .rules import CATEGORIES, OPTIONS, Round, State
from .view import view_of

CLUBS_OWN = ClubList(
    "categories",
    say("Your club's own categories"),
    say("Such as “A board game”. Each round has up to two of them."),
)


class Categories(BaseGame[State]):
    about = About(
        key="categories",
        name=GameName("Categories"),
        players=range(2, 21),
        usual_players=5,
        minutes=15,
        summary=say("One letter, six categories. Think of the words that nobody else will."),
        credits=say("A traditional game, also called Petit Bac and Stadt Land Fluss."),
        score_label=say("Points"),
        options=OPTIONS,
        list_order=100,
        can_be_turn_based=False,
        has_computer_player=False,
        uses_language=True,
        club_lists=(CLUBS_OWN,),
    )
    lesson = FirstGame()

    def setup(
        self, players: int, seed: str, options: Options | None = None, venue: Venue | None = None
    ) -> State:
        chosen, venue = complete(OPTIONS, options), venue or Venue()
        code, clubs = nearest(venue.language), venue.lists.get(CLUBS_OWN.key, ())
        rounds = rules.dealt(seed, players, int(chosen["rounds"]), code, clubs)
        return State(code, int(chosen["seconds"]), tuple(rounds))

    def to_move(self, state: State) -> Sequence[Seat]:
        return state.now.awaited

    def timed_phase(self, state: State) -> Phase | None:
        return None if state.is_over else Phase(state.phases_over, state.phase_seconds)

    def moves(self, state: State, seat: Seat) -> Sequence[Move]:
        return [self.neutral_move(state, seat)]

    def neutral_move(self, state: State, seat: Seat) -> Move:
        return rules.nothing(is_written=state.now.is_written)

    def computer_move(self, view: Json, seat: Seat, rng: Random) -> Move:
        """No table has a computer player. This only lets a program finish a game."""
        return rules.nothing(is_written=view["phase"] == "judge")

    def legal_form(self, state: State, seat: Seat, move: Move) -> Move | None:
        return None if rules.fault_in(state, seat, move) else move

    def refusal(self, state: State, seat: Seat, move: Move) -> Message:
        return rules.fault_in(state, seat, move) or super().refusal(state, seat, move)

    def narrate(self, before: State, seat: Seat, move: Move, after: State) -> Sequence[Message]:
        if move["type"] == "answer":
            return [say("%(player)s has stopped writing.", player=Player(seat))]
        said = [say("%(player)s has checked the answers.", player=Player(seat))]
        if after.finished > before.finished:
            points = scoring.by_round(after)[-1]
            best = [Player(each) for each, own in enumerate(points) if own == max(points)]
            said.append(
                say(
                    "The best score with the letter %(letter)s is %(points)s, by %(players)s.",
                    letter=before.now.letter,
                    points=max(points),
                    players=best,
                )
            )
        return said

    def view(self, state: State, seat: Seat | None) -> Json:
        """It is plain JSON already, so twenty views can share one sheet of answers."""
        moves = [] if seat is None else self.legal_moves(state, seat)
        return {**self.show(state, seat), "legal_moves": moves}

    def disguise(self, state: State, seat: Seat | None, rng: Random) -> State:
        """Hidden are the rounds to come, and the others' answers until all are written."""
        now, spoken = state.now, language(state.language)
        if not now.is_written:
            answers = tuple(
                given if owner == seat or given is None else (str(rng.random()),) * CATEGORIES
                for owner, given in enumerate(now.answers)
            )
            now = now._replace(answers=answers)
        played = state.rounds[: state.finished - state.is_over]
        to_come = (
            Round.fresh(
                rng.choice(spoken.letters), rng.sample(spoken.categories, CATEGORIES), state.players
            )
            for _ in state.rounds[len(played) + 1 :]
        )
        return state._replace(rounds=(*played, now, *to_come))

    def words_in(self, move: Move) -> Sequence[str]:
        return [*move.get("answers", ())]

    def breakdown(self, state: State) -> Sequence[tuple[Message, Sequence[int]]]:
        return [
            (say("The letter %(letter)s", letter=played.letter), points)
            for played, points in zip(state.rounds, scoring.by_round(state), strict=False)
        ]

    def progress(self, state: State) -> int:
        return 50 * state.phases_over // len(state.rounds)

    show = staticmethod(view_of)
    tidy = staticmethod(rules.tidy)
    play = staticmethod(rules.play)
    sample_move = staticmethod(samples.sample_move)
    without_words = staticmethod(erasing.without_words)
    scores = staticmethod(scoring.totals)
