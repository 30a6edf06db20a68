"""Every consequence of an event, in one list.

A handler runs after the commit, at least once, and in no set order with the others. So it reads
the current state, and is safe to repeat. What must commit together with a move, as ratings and
reputation do, belongs in `play/moving/finisher.py`.
"""

from functools import cache

from django.utils.module_loading import autodiscover_modules

from accounts.events import PasswordChanged
from fairtable.club.group_chats import news as group_chats
from fairtable.foundation.background import events
from fairtable.foundation.mail.faults import MailHeld
from fairtable.moderation.actions.reporting import review_reported_game
from fairtable.moderation.detectors.insults import detect_insults, detect_typed_insults
from fairtable.moderation.detectors.self_play import detect_self_play
from fairtable.notifications.mail_and_push.actions import remove_devices, tell_of_held_mail
from fairtable.play import telling, typed_moves
from fairtable.play.moving.faults import tell_of_table_set_aside
from fairtable.play.turn_based import holidays, preferences
from fairtable.ratings.events import VoidingChanged
from fairtable.tables.events import (
    GameEnded,
    GameStarted,
    HolidayChanged,
    Nudged,
    PlayerDeparted,
    ProposalFailed,
    ProposalMade,
    ResumeAsked,
    TableSetAside,
    TimeRunningOut,
    TurnBegan,
)
from fairtable.talk.chat.events import LinePosted
from fairtable.talk.chat.mentions import tell_the_mentioned
from fairtable.tournaments.actions import running as tournaments
from fairtable.tournaments.events import TournamentAnnounced, TournamentEnded

HANDLERS: events.Handlers = {
    GameStarted: [holidays.stop_clocks_of_those_away, preferences.tell_new_game],
    TurnBegan: [telling.tell_of_turn],
    TimeRunningOut: [telling.tell_of_time_running_out],
    Nudged: [telling.tell_of_nudge],
    ProposalMade: [telling.tell_of_proposal],
    ProposalFailed: [telling.tell_of_failed_proposal],
    ResumeAsked: [telling.tell_of_resuming],
    HolidayChanged: [holidays.restart_clocks_after_holiday],
    PlayerDeparted: [telling.tell_of_expulsion],
    GameEnded: [
        telling.tell_of_result,
        typed_moves.erase_after_game,
        detect_self_play,
        detect_typed_insults,
        review_reported_game,
        group_chats.post_result,
        tournaments.count_result,
    ],
    MailHeld: [tell_of_held_mail],
    PasswordChanged: [remove_devices],
    VoidingChanged: [tournaments.count_voiding],
    TableSetAside: [tell_of_table_set_aside],
    TournamentAnnounced: [group_chats.post_new_tournament],
    TournamentEnded: [group_chats.post_tournament_result],
    LinePosted: [
        detect_insults,
        tell_the_mentioned,
    ],
}


@cache
def load() -> None:
    """Makes the handlers, and every app's `jobs.py`, known to a process that will run jobs."""
    autodiscover_modules("jobs")
    events.connect(HANDLERS)
