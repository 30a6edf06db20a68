"""The help pages, in the order of their index. Each is templates/help/topics/SLUG.html."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.permissions import Audience, open_to
from fairtable.coach import assessing
from fairtable.coach.puzzles import COMES_BACK_AFTER
from fairtable.foundation.durations import in_words
from fairtable.lobby.actions.guests import LINK_LASTS
from fairtable.lobby.queries import TURN_BASED_AGREEMENT_AWAITED_FOR
from fairtable.moderation.tasks import ADDRESSES_KEPT_FOR
from fairtable.notifications import actions as notifications
from fairtable.notifications.mail_and_push.models import usual_delay
from fairtable.pages.own_data import actions
from fairtable.play.referee.phases import EXPELLABLE_AFTER_MISSING
from fairtable.play.state import clock
from fairtable.presence.models import INACTIVE_AFTER, OFFLINE_AFTER
from fairtable.ratings import formulas
from fairtable.ratings.models import RANKED_FROM_GAMES
from fairtable.ratings.queries import RANKED_WHILE_ACTIVE_WITHIN
from fairtable.tables import speeds
from fairtable.tables.models import MOST_STAND_IN_TURNS
from fairtable.tables.speeds import CONTROLS, LIVE, LONGEST_FIGURE, TURN_LIMITS, Speed
from fairtable.talk.chat import actions as chat
from fairtable.talk.chat.models import LONGEST_LINE
from fairtable.talk.conversations.actions import NEW_CONVERSATIONS
from fairtable.talk.conversations.models import LONGEST_MESSAGE
from fairtable.talk.conversations.queries import QUOTED_EACH_SIDE
from fairtable.tournaments.limits import CHECK_IN_OPENS, READY_WITHIN
from games.tools.registry import GAMES
from reputation import conduct, rules


@dataclass(frozen=True)
class Topic:
    slug: str
    icon: str
    question: str | Promise


SECTIONS = [
    (
        _("New here"),
        [
            Topic("about", "cup", _("What is this site?")),
            Topic("real-time", "bolt", _("What does playing in real time mean?")),
            Topic("turn-based", "hourglass", _("How does turn-based play work?")),
            Topic("browsers", "globe", _("Which browsers work?")),
            Topic("cost", "coins", _("What does it cost?")),
            Topic("account", "key", _("How do names and passwords work?")),
            Topic("tables", "table", _("How do I find or open a table?")),
            Topic("start", "play", _("When does a game start?")),
            Topic("nobody-joins", "users", _("Why does nobody join my table?")),
            Topic("alerts", "bell", _("How do I hear that it is my turn?")),
            Topic("friends", "user-plus", _("How do I play with my friends?")),
            Topic("one-device", "users", _("Can several of us play on one tablet?")),
            Topic("guests", "user-plus", _("Can someone play without an account?")),
            Topic("big-screen", "users", _("How do we play in one room, or over a call?")),
            Topic("messages", "mail", _("How do I write to a member?")),
            Topic("challenge", "dice", _("What is the day's challenge?")),
            Topic("tournaments", "trophy", _("How do tournaments work?")),
            Topic("meetings", "cup", _("How do the club's meetings work?")),
            Topic("plays", "book", _("How do I log a game played at a real table?")),
        ],
    ),
    (
        _("At the table"),
        [
            Topic("signs", "eye", _("What do the dots and icons mean?")),
            Topic("controls", "pawn", _("How do I use the table?")),
            Topic("clocks", "clock", _("How do the clocks work?")),
            Topic("absent", "hourglass", _("What can I do about an absent player?")),
            Topic("take-backs", "undo", _("Can I take a move back?")),
            Topic("house-rules", "home", _("What are house rules?")),
            Topic("partners", "users", _("How do games with partners work?")),
            Topic("phases", "hourglass", _("How do games work in which all move at once?")),
            Topic("progress", "chart", _("What is a game's progress?")),
            Topic("chat", "chat", _("Who can read and write in the chat?")),
            Topic("reload", "refresh", _("Something looks stuck. What now?")),
            Topic("replay", "skip-back", _("Can I go over a finished game?")),
            Topic("review", "chart", _("What does a game's review tell me?")),
            Topic("coach", "search", _("How can I learn from my mistakes?")),
            Topic("computers", "robot", _("How well does the computer play?")),
        ],
    ),
    (
        _("Ratings and fair play"),
        [
            Topic("elo", "trophy", _("How is Elo worked out?")),
            Topic("hits", "star", _("What is “% hits”?")),
            Topic("reputation", "thumb-up", _("How do thumbs and reputation work?")),
            Topic("conduct", "shield", _("What are the rules of conduct?")),
            Topic("reports", "flag", _("How do I report someone?")),
            Topic("blocking", "ban", _("How do I block someone?")),
            Topic("data", "lock", _("What does the site keep about me?")),
        ],
    ),
]

TOPICS = {topic.slug: topic for _title, topics in SECTIONS for topic in topics}


def _figures() -> dict[str, Any]:
    """Every figure of the help pages, read from the rule that uses it."""
    newcomer = formulas.Strength()
    firsts = [1, *(until + 1 for until, _k in formulas.K_FACTORS)]
    return {
        # The lobby
        "ready_for": in_words(LIVE.ready_for),
        "guest_link_lasts": in_words(LINK_LASTS),
        "guest_kept_for": in_words(actions.KEPT_FOR),
        "check_in_opens": in_words(CHECK_IN_OPENS),
        "ready_within": in_words(READY_WITHIN),
        "call_back_lasts": in_words(LIVE.call_back_lasts),
        "agreement_awaited_for": in_words(TURN_BASED_AGREEMENT_AWAITED_FOR),
        "role_passes_after": in_words(LIVE.role_passes_after),
        "seat_freed_after": in_words(LIVE.seat_freed_after),
        "inactive_after": in_words(INACTIVE_AFTER),
        "offline_after": in_words(OFFLINE_AFTER),
        # At the table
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
        "lone_player_awaited_for": in_words(speeds.LONE_PLAYER_AWAITED_FOR),
        "paces": [(Speed(speed).label, turns) for speed, turns in TURN_LIMITS.items()],
        "slow_table_waits": in_words(speeds.TURN_BASED_TABLE_WAITS),
        "slow_sealed_for": in_words(speeds.TURN_BASED_THUMBS_SEALED_FOR),
        "slow_longest_pause": in_words(speeds.TURN_BASED_LONGEST_PAUSE),
        "stand_in_turns": MOST_STAND_IN_TURNS,
        "holiday_days": speeds.HOLIDAY_DAYS_A_YEAR,
        "resume_countdown": in_words(LIVE.resume_countdown),
        "longest_pause": in_words(LIVE.longest_pause),
        # The coach
        "coach_weeks": assessing.WEEKS,
        "puzzles_a_game": assessing.PUZZLES_A_GAME,
        "clear_chance": round(100 * assessing.CLEAR_CHANCE),
        "clear_points": assessing.CLEAR_POINTS,
        "puzzle_back_after": in_words(COMES_BACK_AFTER),
        # Ratings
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
        # Reputation
        "policy": rules,
        "conduct": conduct.RULES,
        "familiar_for": in_words(rules.FAMILIAR_FOR),
        "sealed_for": in_words(rules.THUMBS_SEALED_FOR),
        "returned_within": in_words(rules.RETURNED_WITHIN),
        # What is kept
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


@open_to(Audience.ANYONE_OR_GUEST)
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "help/index.html", {"sections": SECTIONS})


@open_to(Audience.ANYONE_OR_GUEST)
def topic(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in TOPICS:
        raise Http404
    shown = TOPICS[slug]
    neighbours = next(section for section in SECTIONS if shown in section[1])
    context = {"topic": shown, "sections": [neighbours], **_figures()}
    return render(request, f"help/topics/{slug}.html", context)
