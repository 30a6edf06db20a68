"""What pages show of a table: its card, its computer players, and what follows its game."""

from datetime import datetime, timedelta
from typing import Any

from django import template
from django.template import Context
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from accounts.permissions import member_of
from fairtable.foundation.templatetags.ui import roughly
from fairtable.foundation.web.drawing import url
from fairtable.lobby import queries
from fairtable.play.computers.asking import can_search
from fairtable.play.computers.moves import why_no_hints
from fairtable.play.turn_based import preferences, private
from fairtable.ratings.queries import outcomes_at, why_not_rated
from fairtable.reviews.queries import why_not_reviewable
from fairtable.tables.log import is_for, told, voice
from fairtable.tables.models import Seat, Table
from fairtable.talk.chat.queries import unread_line_ids
from games.contract import AnyGame
from games.levels import Level, levels_of
from games.optional import has_standing_orders
from reputation.forms import ThumbsForms

LEVEL_NAMES = {
    Level.EASY: _("Easy"),
    Level.NORMAL: pgettext_lazy("level", "Normal"),
    Level.STRONG: _("Strong"),
}
STRONG_WITHOUT_SEARCH = _("Strong (weakened on this site)")

register = template.Library()


@register.filter
def time_until(moment: datetime) -> str:
    """Rounded down, so that it never promises more time than there is: 3 days, 5 hr, 12 min."""
    left = moment - timezone.now()
    return gettext("Under a minute") if left < timedelta(minutes=1) else roughly(left)


@register.filter
def picture(table: Table) -> str:
    """The address of a small picture of the table's board as it stands."""
    return f"{url('table_picture', table.id)}?v={table.version}"


@register.filter
def latest_news(table: Table) -> str:
    """The last line of the log, with no more than any spectator may read for good."""
    public = [each["line"] for each in table.latest_lines if is_for(None, each["line"])]
    speaker = voice([seat.name for seat in table.seats.all()])
    return told(public[-1], speaker, None, is_over=False)[0] if public else ""


def level_choices(game: AnyGame) -> list[tuple[str, str]]:
    names = LEVEL_NAMES if can_search(game) else LEVEL_NAMES | {Level.STRONG: STRONG_WITHOUT_SEARCH}
    return [(level.value, str(names[level])) for level in levels_of(game)]


@register.inclusion_tag("components/level_choice.html")
def level_choice(
    table: Table, shows_label: bool = False, id: str = "", has_played: bool = True
) -> dict[str, Any]:
    """It starts at the level of the last computer seated, or else at easy for a first game."""
    levels = level_choices(table.rules) if table.has_rules else []
    likely: str = Level.NORMAL if has_played or not levels[1:] else Level.EASY
    if computers := [seat for seat in table.seats.all() if seat.is_computer]:
        likely = max(computers, key=lambda seat: seat.pk).computer_level
    return {"levels": levels, "chosen": likely, "shows_label": shows_label, "id": id}


@register.filter
def level_name(seat: Seat) -> object:
    """Nothing for `normal`, which needs no remark and is the only level of some games."""
    return "" if seat.computer_level == Level.NORMAL else LEVEL_NAMES[Level(seat.computer_level)]


@register.filter
def has_hints(table: Table) -> bool:
    return not why_no_hints(table)


@register.filter
def can_be_reviewed(table: Table) -> bool:
    return not why_not_reviewable(table)


@register.inclusion_tag("ratings/elo_changes.html")
def elo_changes(table: Table) -> dict[str, Any]:
    outcomes = outcomes_at(table.id)
    return {
        "outcomes": [outcome for outcome in outcomes if outcome.change is not None],
        "voided": any(outcome.voided for outcome in outcomes),
        "why_not_rated": why_not_rated(table, list(table.seats.all())),
    }


@register.inclusion_tag("reputation/thumbs.html", takes_context=True)
def thumbs(context: template.Context, table: Table) -> dict[str, Any]:
    paper = ThumbsForms(table, member_of(context["request"]))
    return {"paper": paper, "site_settings": context["site_settings"]}


@register.filter
def signed(change: int) -> str:
    return f"{change:+}".replace("-", "\N{MINUS SIGN}") if change else "0"


@register.simple_tag
def own_part(member: Member, table: Table) -> dict[str, Any]:
    return {
        "confirmsMoves": preferences.confirms_moves(member, table),
        "hasOrders": has_standing_orders(table.rules),
        "notes": private.note_of(member, table),
        "unreadLines": unread_line_ids(member, table),
    }


@register.inclusion_tag("invitations/rematch.html", takes_context=True)
def rematch(context: Context, table: Table) -> dict[str, Any]:
    return rematch_context(table, member_of(context["request"]))


def rematch_context(table: Table, viewer: Member | None) -> dict[str, Any]:
    if viewer is None or all(seat.member_id != viewer.pk for seat in table.seats.all()):
        return {}
    again = queries.rematch_of(table, viewer)
    waiting = [seat.member for seat in again.seats.select_related("member")] if again else []
    is_offered = not viewer.is_suspended and table.game in queries.offered_games()
    return {
        "table": table,
        "is_possible": is_offered
        and (viewer in waiting or not queries.why_no_rematch(table, viewer, again)),
        "must_wait": viewer.is_guest and again is None,
        "has_asked": viewer in waiting,
        "asker": next((each for each in waiting if each and each.is_member), None),
    }
