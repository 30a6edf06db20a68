"""`--broken` puts these bugs into the site, to show that the drill finds them."""

import subprocess
import sys

from django.db.models import F

# These bring the bugs out. The middle ones only let some moves be made while the clock is back.
FAULTS = [*["web_frozen"] * 6, "clock_steps", *["clients_stop_reading"] * 6, "clock_steps"]
MUST_FAIL = {
    "accepted_moves_are_stored_once",
    "games_finish_and_replay",
    "games_are_rated_once_and_ledgers_add_up",
    "outages_cost_nothing",
    "clocks_keep_running",
    "nothing_that_is_owed_is_lost",
    "no_child_process_is_left",
}


def plant_bugs() -> None:
    from fairtable.notifications.mail_and_push import jobs as alerts
    from fairtable.play.moving import finisher
    from fairtable.play.referee import pauses
    from fairtable.ratings.models import Outcome, Rating
    from fairtable.tables.models import Move

    settle = finisher.settle

    def settle_badly(change):
        settle(change)
        if not change.after.is_playing:
            Move.objects.filter(table=change.table_id, version=change.after.version).delete()
            for rated in Outcome.objects.filter(seat__table=change.table_id).exclude(change=None):
                Rating.objects.filter(pk=rated.rating_id).update(elo=F("elo") + rated.change)

    finisher.settle = settle_badly
    pauses.give_back = pauses.step_back = lambda draft, moment: None
    alerts.send_now = lambda mail: None
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(900)"])
