"""Every figure of the help pages, read from the rule that uses it."""

from datetime import timedelta
from typing import Any

from fairtable.coach import assessing
from fairtable.coach.puzzles import COMES_BACK_AFTER
from fairtable.foundation.durations import in_words
from fairtable.lobby.actions.guests import LINK_LASTS
from fairtable.lobby.queries.starting import TURN_BASED_AGREEMENT_AWAITED_FOR
from fairtable.moderation.tasks import ADDRESSES_KEPT_FOR
from fairtable.notifications import actions as notifications
from fairtable.notifications.alerts.timing import usual_delay
from fairtable.pages.own_data import guests
from fairtable.play.referee.phases import EXPELLABLE_AFTER_MISSING
from fairtable.play.state import clock
from fairtable.presence.models import INACTIVE_AFTER, OFFLINE_AFTER
from fairtable.ratings import formulas
from fairtable.ratings.models import RANKED_FROM_GAMES
from fairtable.ratings.queries import RANKED_WHILE_ACTIVE_WITHIN
from fairtable.tables import pace
from fairtable.tables.models import MOST_STAND_IN_TURNS
from fairtable.tables.pace import LIVE
from fairtable.tables.speeds import CONTROLS, LONGEST_FIGURE, TURN_LIMITS, Speed
from fairtable.talk.chat import actions as chat
from fairtable.talk.chat.models import LONGEST_LINE
from fairtable.talk.conversations.actions import NEW_CONVERSATIONS
from fairtable.talk.conversations.models import LONGEST_MESSAGE
from fairtable.talk.conversations.queries import QUOTED_EACH_SIDE
from fairtable.tournaments.limits import CHECK_IN_OPENS, READY_WITHIN
from games.tools.registry import GAMES
from reputation import conduct, rules


def everything() -> dict[str, Any]:
    return _lobby() | _table() | _ratings() | _reputation() | _records() | _coach()


def _coach() -> dict[str, Any]:
    return {
        "coach_weeks": assessing.WEEKS,
        "puzzles_a_game": assessing.PUZZLES_A_GAME,
        "clear_chance": round(100 * assessing.CLEAR_CHANCE),
        "clear_points": assessing.CLEAR_POINTS,
        "puzzle_back_after": in_words(COMES_BACK_AFTER),
    }


def _lobby() -> dict[str, Any]:
    return {
        "ready_for": in_words(LIVE.ready_for),
        "guest_link_lasts": in_words(LINK_LASTS),
        "guest_kept_for": in_words(guests.KEPT_FOR),
        "check_in_opens": in_words(CHECK_IN_OPENS),
        "ready_within": in_words(READY_WITHIN),
        "call_back_lasts": in_words(LIVE.call_back_lasts),
        "agreement_awaited_for": in_words(TURN_BASED_AGREEMENT_AWAITED_FOR),
        "role_passes_after": in_words(LIVE.role_passes_after),
        "seat_freed_after": in_words(LIVE.seat_freed_after),
        "inactive_after": in_words(INACTIVE_AFTER),
        "offline_after": in_words(OFFLINE_AFTER),
    }


def _table() -> dict[str, Any]:
    return {
        "speeds": [(speed.label, control) for speed, control in CONTROLS.items()],
        "longest_figure": in_words(timedelta(seconds=LONGEST_FIGURE)),
        "starts_held": clock.MOST_STARTS_HELD,
        "asides": clock.ASIDES_TO_A_TURN,
        "unaware_after": in_words(LIVE.unaware_after),
        "phases_missed": EXPELLABLE_AFTER_MISSING,
        "nudge_every": in_words(LIVE.nudge_every),
        "site_expels_after": in_words(LIVE.site_expels_after),
        "shelter": in_words(LIVE.shelter_after_outage),
        "offline_limit": in_words(LIVE.offline_limit),
        "inactive_limit": in_words(LIVE.inactive_limit),
        "propose_again_after": in_words(LIVE.propose_again_after),
        "lone_player_awaited_for": in_words(pace.LONE_PLAYER_AWAITED_FOR),
        "paces": [(Speed(speed).label, turns) for speed, turns in TURN_LIMITS.items()],
        "slow_table_waits": in_words(pace.TURN_BASED_TABLE_WAITS),
        "slow_sealed_for": in_words(pace.TURN_BASED_THUMBS_SEALED_FOR),
        "slow_longest_pause": in_words(pace.TURN_BASED_LONGEST_PAUSE),
        "stand_in_turns": MOST_STAND_IN_TURNS,
        "holiday_days": pace.HOLIDAY_DAYS_A_YEAR,
        "resume_countdown": in_words(LIVE.resume_countdown),
        "longest_pause": in_words(LIVE.longest_pause),
    }


def _ratings() -> dict[str, Any]:
    newcomer = formulas.Strength()
    firsts = [1, *(until + 1 for until, _k in formulas.K_FACTORS)]
    return {
        "first_game": next(iter(GAMES)),
        "start_elo": formulas.START,
        "curve": formulas.CURVE,
        "favourite_percent": round(100 * formulas.expected(formulas.CURVE, 0)),
        "k_factors": [(first, formulas.k_factor(first - 1)) for first in firsts],
        "first_win": round(formulas.elo_change([newcomer] * 2, [1, 2], 0)),
        "elo_leaving_cost": formulas.LEAVING_COST,
        "elo_cost_after_returning": formulas.LEAVING_COST_AFTER_RETURNING,
        "ranked_from": RANKED_FROM_GAMES,
        "ranked_within": in_words(RANKED_WHILE_ACTIVE_WITHIN),
        "win_values": [(n, formulas.victory_points(range(1, n + 1), 0)) for n in range(2, 7)],
    }


def _reputation() -> dict[str, Any]:
    return {
        "policy": rules,
        "conduct": conduct.RULES,
        "familiar_for": in_words(rules.FAMILIAR_FOR),
        "sealed_for": in_words(rules.THUMBS_SEALED_FOR),
        "returned_within": in_words(rules.RETURNED_WITHIN),
    }


def _records() -> dict[str, Any]:
    return {
        "longest_message": LONGEST_MESSAGE,
        "messages_quoted": QUOTED_EACH_SIDE,
        "new_conversations": NEW_CONVERSATIONS.most,
        "longest_line": LONGEST_LINE,
        "most_lines": chat.LINES.most,
        "lines_within": in_words(timedelta(seconds=chat.LINES.seconds)),
        "lobby_chat_kept": in_words(chat.LOBBY_LINES_KEPT_FOR),
        "alert_delay": in_words(usual_delay()),
        "notifications_kept": in_words(notifications.KEPT_FOR),
        "addresses_kept": in_words(ADDRESSES_KEPT_FOR),
    }
