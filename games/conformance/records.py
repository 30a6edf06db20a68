"""Checks of records, lessons, translations and reviews. Each docstring is shown to the author."""

from math import isclose

from games.conformance.moves import JUNK, as_sent
from games.conformance.trial import NotApplicable, Played, Trial, require, short
from games.contract import Json
from games.lessons import Course, lesson_of
from games.levels import can_search, expert_of, has_levels
from games.options import without_defaults
from games.shuffle import seed_hash
from games.tools import translations
from games.tools.discovery import folder_of
from games.tools.findings import reconciled
from games.tools.replay import replay
from games.tools.review import Reviewer

LONGEST_ERROR = 300
MOVES_JUDGED = 16
THOROUGHNESS = 0.1
ROUNDING = 0.001


def _record(trial: Trial, played: Played, moves: int) -> Json:
    """As the site writes it."""
    own = trial.game.to_record(played.states[0], played.moves[:moves])
    seed = {"seed": played.seed, "seed_hash": seed_hash(played.seed)}
    record: Json = as_sent({**own, **seed, "options": dict(trial.options)})
    return record


def a_record_replays_to_the_same_result(trial: Trial) -> None:
    """Members download records to check a game with `fairtable replay`. `from_record` must give
    the position that `setup` gave, and each action needs its `seat`."""
    for played in trial.samples:
        for made in {len(played.moves), len(played.moves) // 4}:
            verdict = replay(trial.game, _record(trial, played, made))
            require(verdict["ok"], f"Its own record is refused: {verdict.get('error')}")
            scores = list(trial.game.result(played.states[made]).scores)
            require(verdict["scores"] == scores, f"It gives {verdict['scores']}, not {scores}.")


def a_record_cannot_claim_another_result(trial: Trial) -> None:
    """`check_ending` must raise BadRecord if `final` is untrue. `games.claims.check_final` does."""
    played = trial.samples[0]
    record = _record(trial, played, len(played.moves))
    final = record.get("final")
    scores = list(trial.game.result(played.states[-1]).scores)
    if not isinstance(final, dict) or scores not in final.values():
        raise NotApplicable
    false = {key: [scores[0] + 1, *scores[1:]] for key in final if final[key] == scores}
    verdict = replay(trial.game, {**record, "final": final | false})
    require(not verdict["ok"], "A record with false scores is accepted.")


def junk_in_a_record_gets_a_verdict(trial: Trial) -> None:
    """A record is a file that anyone may have edited. `from_record`, `check_action` and
    `check_ending` may raise BadRecord with a short reason, and nothing else."""
    record = _record(trial, trial.samples[0], 3)
    *earlier, last = record["actions"]
    for junk in JUNK:
        spoiled = [{**record, field: junk} for field in {*record, "id", "rules_version", "final"}]
        for field in (*last, "after", "illegal"):
            spoiled.append({**record, "actions": [*earlier, {**last, field: junk}]})
        for each in spoiled:
            verdict = replay(trial.game, each)
            is_clear = verdict["ok"] or 0 < len(verdict["error"]) < LONGEST_ERROR
            require(is_clear, f"The reason for refusing {short(junk)} is empty or too long.")


def the_lesson_can_be_followed(trial: Trial) -> None:
    """A learner who makes each hinted move must reach the last step, which has no hint. The
    rivals need a move in `rivals` for each of their turns."""
    if (lesson := lesson_of(trial.game)) is None:
        raise NotApplicable
    course = Course(trial.game, lesson)
    while (hint := course.coaching.hint) is not None:
        listed = as_sent(trial.game.legal_moves(course.state, course.LEARNER))
        # A hint may leave fields open, for the learner to choose.
        fitting = [move for move in listed if as_sent(hint).items() <= move.items()]
        require(fitting, f"The hint {short(hint)} of step {course.step + 1} is not a legal move.")
        list(course.play(fitting[0]))
    require(course.step == len(lesson.steps) - 1, "A step before the last has no hint.")


def the_translations_can_be_used(trial: Trial) -> None:
    """Each file in `translations` is a JSON object from the English to its translation, with the
    same parameters. For a sentence with a plural, give a list of the two forms."""
    folder = folder_of(type(trial.game).__module__)
    if folder is None:
        raise NotApplicable
    for language in translations.languages_in(folder):
        faults = translations.read(folder, language)[1]
        require(not faults, "\n".join(faults))


def a_review_agrees_with_itself(trial: Trial) -> None:
    """The chart of a review falls at a mistake by what the mistake is said to cost. For that,
    `chances` must add up to 1, and `judge` must give a legal move, with `gains` that add up to 0
    and take `loss` from the mover."""
    game = trial.game
    if not has_levels(game) or without_defaults(game.about.options, trial.options):
        raise NotApplicable
    if not can_search(game):
        raise NotApplicable("Numba is not installed, so there are no reviews.")
    _, states, moves = trial.samples[-1]
    expert, first = expert_of(game), len(moves) // 2
    judged = range(first, min(len(moves), first + MOVES_JUDGED))
    expert.prepare()
    reviewer = Reviewer(game, expert, states, moves, judged, THOROUGHNESS)

    chances = [reviewer.chances(version) for version in (*judged, judged.stop, len(moves))]
    for each in chances:
        is_whole = min(each) >= 0 and isclose(sum(each), 1, abs_tol=ROUNDING)
        require(is_whole, f"`chances` gave {short(each)}.")
    mistakes = [mistake for version in judged if (mistake := reviewer.mistake(version))]
    for mistake in mistakes:
        gains, own = mistake["gains"], mistake["gains"][mistake["seat"]]
        is_balanced = abs(sum(gains)) < ROUNDING and abs(own + mistake["loss"]) < ROUNDING
        require(is_balanced, f"`judge` gave a loss of {mistake['loss']}, and the gains {gains}.")

    chart, shown = reconciled(chances, [m | {"version": m["version"] - first} for m in mistakes])
    for mistake in shown:
        version, seat, played = mistake["version"], mistake["seat"], mistake["played"]
        is_another = game.tidy(mistake["better"]) != game.tidy(played)
        require(is_another, f"{short(played)} is said to be better than itself.")
        fall = chart[version][seat] - chart[version + 1][seat]
        agrees = isclose(fall, mistake["loss"], abs_tol=ROUNDING)
        require(agrees, f"{short(played)} costs {mistake['loss']}, but the chart falls by {fall}.")


CHECKS = (
    a_record_replays_to_the_same_result,
    a_record_cannot_claim_another_result,
    junk_in_a_record_gets_a_verdict,
    the_lesson_can_be_followed,
    the_translations_can_be_used,
    a_review_agrees_with_itself,
)
