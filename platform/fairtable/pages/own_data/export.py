"""Everything that the site holds about one member, and nothing that is another's secret."""

from base64 import b64encode
from contextlib import suppress
from typing import Any

from django.db.models import F
from django.forms.models import model_to_dict
from django.utils import timezone

from accounts import providers
from accounts.models import Member
from accounts.queries import has_two_factor
from fairtable.challenges import own_data as challenges
from fairtable.coach import own_data as coach
from fairtable.lobby.models import Invitation
from fairtable.meetings import own_data as meetings
from fairtable.moderation import own_data as moderation
from fairtable.notifications.mail_and_push.push import host_of
from fairtable.notifications.mail_and_push.queries import preferences_of
from fairtable.play import own_data as play
from fairtable.play_log import own_data as play_log
from fairtable.presence.models import Presence
from fairtable.ratings.queries import outcomes_of
from fairtable.tables.moves import moves_taken_back, standing_moves
from fairtable.talk.blocks.queries import blocked_by
from fairtable.talk.conversations.queries import shown_to
from fairtable.talk.friends import queries as friends
from fairtable.tournaments import own_data as tournaments
from reputation import own_data as reputation

ACCOUNT_FIELDS = [
    "name",
    "real_name",
    "email",
    "is_email_confirmed",
    "joined_at",
    "last_login",
    "language",
    "browser_language",
    "time_zone",
    "theme",
    "is_owner",
    "is_moderator",
    "supporter_until",
    "muted_until",
    "suspended_until",
    "removed_at",
]


def everything_about(member: Member) -> dict[str, Any]:
    return {
        "exported_at": timezone.now(),
        "account": _account(member),
        "games": _games(member),
        "holidays": list(member.holidays.order_by("id").values("started_at", "until")),
        "play": play.export(member),
        "chat_read_up_to": list(member.read_marks.order_by("id").values("table", "line_id")),
        "tournaments": tournaments.export(member),
        "meetings": meetings.export(member),
        "play_log": play_log.export(member),
        "challenges": challenges.export(member),
        "coach": coach.export(member),
        "ratings": _ratings(member),
        "reputation": reputation.export(member),
        "moderation": moderation.export(member),
        "chat": list(member.chat_lines.order_by("id").values("table", "room", "said_at", "text")),
        "messages": _messages(member),
        "people": _people(member),
        "notifications": [
            {"kind": each.kind, "text": each.text, "url": each.url, "created_at": each.created_at}
            for each in member.notifications.order_by("id")
        ],
        "alerts": _alerts(member),
        "bug_posts": list(
            member.bug_posts.values(
                "bug", "created_at", "text", "table", "version", "browser", title=F("bug__title")
            )
        ),
        "bugs_followed": list(member.bug_follows.values("bug", "is_affected")),
    }


def _account(member: Member) -> dict[str, Any]:
    return {field: getattr(member, field) for field in ACCOUNT_FIELDS} | {
        "two_factor": has_two_factor(member),
        "linked_accounts": providers.export(member),
        "tokens": list(member.tokens.values("label", "created_at")),
        "presence": Presence.objects.filter(member=member).values("seen_at", "acted_at").first(),
        "notifications_turned_off": list(member.opt_outs.values_list("kind", flat=True)),
        "picture_webp_base64": _picture(member),
    }


def _picture(member: Member) -> str | None:
    if picture := member.avatar or member.removed_avatar:
        with suppress(FileNotFoundError), picture.open("rb") as file:
            return b64encode(file.read()).decode()
    return None


def _games(member: Member) -> list[dict[str, Any]]:
    """With the member's own moves only. Another's may still be secret."""
    seats = member.seats.order_by("id").values(
        "table",
        "number",
        "joined_at",
        "ended_at",
        "rank",
        "score",
        "departure",
        "ran_out_of_time",
        game=F("table__game"),
        state=F("table__state"),
    )
    games: dict[str, dict[str, Any]] = {seat["table"]: {**seat, "moves": []} for seat in seats}
    for key, moves in (("moves", standing_moves()), ("moves_taken_back", moves_taken_back())):
        own = moves.filter(table__seats__member=member, table__seats__number=F("seat"))
        for table_id, move in (
            own.order_by("table", "version").values_list("table", "move").iterator()
        ):
            if table_id in games:
                games[table_id].setdefault(key, []).append(move)
    return list(games.values())


def _people(member: Member) -> dict[str, Any]:
    sent = Invitation.objects.filter(host=member)
    return {
        "friends": [friend.name for friend in friends.friends_of(member)],
        "friend_requests_sent": [other.name for other in friends.requests_from(member)],
        "friend_requests_received": [other.name for other in friends.requests_to(member)],
        "invitations_sent": list(sent.values("table", name=F("guest__name"))),
        "invitations_received": list(member.invitations.values("table", name=F("host__name"))),
        "guests_invited": list(
            member.visits_hosted.order_by("id").values("table", "came_at", name=F("guest__name"))
        ),
        "visits_as_a_guest": list(
            member.visits.order_by("id").values("table", "came_at", name=F("inviter__name"))
        ),
        "voice_calls": list(member.voice_calls.values("table", "link")),
        "blocked": [other.name for other in blocked_by(member)],
    }


def _ratings(member: Member) -> dict[str, Any]:
    totals = member.ratings.values("game", "elo", "rated_games", "played", "wins", "points")
    games = outcomes_of(member).values(
        "seat__table", "made_at", "elo_before", "change", "points", "voided", "correction"
    )
    return {"totals": list(totals), "games": list(games)}


def _messages(member: Member) -> list[dict[str, Any]]:
    """What they were shown, and all that they wrote, even if a moderator hid it."""
    theirs = (shown_to(member.pk) | member.sent_messages.all()).order_by("id")
    fields = theirs.values_list("sender__name", "recipient__name", "sent_at", "text")
    return [dict(zip(("from", "to", "sent_at", "text"), each, strict=True)) for each in fields]


def _alerts(member: Member) -> dict[str, Any]:
    """Without the devices' keys and secret addresses, like the member's other credentials."""
    devices = [
        {"label": each.label, "added_at": each.added_at, "push_service": host_of(each.endpoint)}
        for each in member.devices.order_by("id")
    ]
    return model_to_dict(preferences_of(member), exclude=["member"]) | {"devices": devices}
