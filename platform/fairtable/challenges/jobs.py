from fairtable.challenges.models import Challenge
from fairtable.foundation.background.jobs import Queue, job
from fairtable.play.computers import asking
from fairtable.tables import history
from games.contract import Move
from games.levels import has_levels


@job("challenge", queue=Queue.ANALYSIS)
def play_strongly(challenge_id: int) -> None:
    """The strong player gets one try too, and knows no more of the seed than a member does."""
    challenge = Challenge.objects.get(pk=challenge_id)
    attempt = challenge.attempts.select_related("table").first()
    if attempt is None or challenge.strong_score is not None or not asking.is_switched_on():
        return
    table = attempt.table
    if not table.has_rules or not has_levels(table.rules):
        return
    state, made = history.opening(table), list[tuple[int, Move]]()
    while table.rules.to_move(state):
        move = asking.unhurried_move(table, made, seat=0)
        made.append((0, move))
        state = table.rules.apply(state, 0, move).state
    challenge.strong_score = table.rules.result(state).scores[0]
    challenge.save(update_fields=["strong_score"])
