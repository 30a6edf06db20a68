"""Checks of progress, scores and ranks. Each docstring is shown to the author."""

from games.conformance.trial import Trial, require
from games.contract import ranks_of
from games.messages import Message


def progress_never_goes_back(trial: Trial) -> None:
    """`progress` fills the bar under the table. It is a whole number that rises from 0, and is 100
    only at the end. If your estimate can fall, keep the highest so far in the state."""
    for played in trial.samples:
        shown = [trial.game.progress(state) for state in played.states]
        require(all(type(value) is int for value in shown), "It is not always a whole number.")
        for number, (earlier, later) in enumerate(zip([0, *shown], shown, strict=False)):
            require(earlier <= later, f"It fell from {earlier} to {later} at move {number}.")
        require(shown[-1] == 100, f"It is {shown[-1]} at the end.")
        require(shown[-2] < 100, "It is 100 before the end.")


def every_seat_has_a_score_and_a_rank(trial: Trial) -> None:
    """`result` is asked for at any moment, since a game can be conceded. Scores are whole numbers.
    Rank 1 is best, and a tie shares a rank, as in 1, 1, 3: `games.contract.ranks_of` does that."""
    for played, size in zip(trial.samples, trial.sizes, strict=True):
        for state in [*played.states[::7], played.states[-1]]:
            result = trial.game.result(state)
            require(len(result.scores) == len(result.ranks) == size, f"{size} play: {result}.")
            require(all(type(score) is int for score in result.scores), f"The result is {result}.")
            proper = ranks_of([-rank for rank in result.ranks])
            require(tuple(result.ranks) == proper, f"The ranks are {result.ranks}.")


def the_breakdown_adds_up_to_the_scores(trial: Trial) -> None:
    """The result's page shows the rows of `breakdown` above the total. Each has a label made with
    say(), and a number for each seat."""
    for state in trial.states(30):
        rows, scores = trial.game.breakdown(state), tuple(trial.game.result(state).scores)
        require(all(isinstance(label, Message) for label, _ in rows), "A label is not a message.")
        totals = tuple(sum(row[seat] for _, row in rows) for seat in trial.seats(state))
        require(totals == scores, f"The rows add up to {totals}, and the scores are {scores}.")


CHECKS = (
    progress_never_goes_back,
    every_seat_has_a_score_and_a_rank,
    the_breakdown_adds_up_to_the_scores,
)
