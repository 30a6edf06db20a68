"""The socket that every page opens: it keeps a member present, and says what has changed."""

import re
from typing import Any

from django.utils.translation import gettext as _

from accounts.guests import tables_open_to
from accounts.models import Member
from accounts.permissions import Audience, require
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.presence.attendance import stored_statuses
from fairtable.presence.messages import SiteRequest
from fairtable.presence.part_watchers import part_named, watchers_of
from fairtable.presence.parts import DRAWN
from fairtable.presence.sockets import Handler, MemberSocket

# Limit: Topics that a page watches | {MOST_TOPICS}, of which {MOST_PARTS} parts that are drawn
MOST_TOPICS = 200
MOST_PARTS = 8

# News on most of these is only a hint to fetch a page again, and the page checks permission.
TOPICS = {
    re.compile(
        r"lobby|announcements|tournaments|(table|chat|tournament|meeting):\w{1,20}", re.ASCII
    ): Audience.ANYONE,
    re.compile(r"presence:\d{1,15}", re.ASCII): Audience.ANYONE,
    re.compile(r"me"): Audience.ANYONE,
    re.compile(r"drawn:\w{1,20}:[\w.-]{0,40}", re.ASCII): Audience.ANYONE,  # each drawing checks
    re.compile(r"desk"): Audience.MODERATOR,
}


class SiteSocket(MemberSocket):
    audience = Audience.ANYONE_OR_GUEST
    watched: frozenset[str] = frozenset()

    async def watch(self, message: dict[str, Any]) -> None:
        asked, age_ms = message["topics"], message.get("age_ms")
        if len(asked) > MOST_TOPICS:
            raise _too_many(MOST_TOPICS)
        for audience in {_audience_of(topic) for topic in asked} - {Audience.ANYONE}:
            await self.call(require, self.member, audience)
        parts = {topic: part_named(topic) for topic in asked if topic.startswith(DRAWN)}
        if len(parts) > MOST_PARTS:
            raise _too_many(MOST_PARTS)
        wanted = {topic for topic in asked if topic != "me"}
        if self.member and self.member.is_guest:
            wanted &= parts.keys() | await self.call(_topics_open_to, self.member)
        if self.member and ("me" in asked or any(kind.hears_me for kind, _key in parts.values())):
            wanted.add(live.member_topic(self.member.pk))
        added = wanted - self.watched
        self._watch_only(frozenset(wanted))
        # The page was drawn before it subscribed, and a region or a dot may have changed since.
        for watchers in map(watchers_of, added & parts.keys()):
            if age_ms is None or await live.with_news_within(age_ms, watchers.hears):
                watchers.draw_for(self)
        regions = [topic for topic in added if not topic.startswith(("presence:", DRAWN))]
        for topic in () if age_ms is None else await live.with_news_within(age_ms, regions):
            await self._hear(topic, {})
        dots = [int(topic.partition(":")[2]) for topic in added if topic.startswith("presence:")]
        for member_id, status in (await stored_statuses(dots)).items():
            await self.send_json({"type": "presence", "member": member_id, "presence": status})

    async def active(self, message: dict[str, Any]) -> None:
        """Nothing more to do: receiving this message has already marked the member as active."""

    requests = SiteRequest
    handlers = {
        "watch": Handler(Audience.ANYONE_OR_GUEST, watch, is_action=False),
        "active": Handler(Audience.ANYONE_OR_GUEST, active),
    }

    def closed(self) -> None:
        self._watch_only(frozenset())

    def _watch_only(self, topics: frozenset[str]) -> None:
        for topic in self.watched - topics:
            if topic.startswith(DRAWN):
                watchers_of(topic).discard(self)
            else:
                live.unsubscribe(topic, self._hear)
        for topic in topics - self.watched:
            if topic.startswith(DRAWN):
                watchers_of(topic).add(self)
            else:
                live.subscribe(topic, self._hear)
        self.watched = topics

    async def _hear(self, topic: str, news: live.News) -> None:
        if topic.startswith("presence:"):
            await self.send_json({"type": "presence", **news})
        elif topic.startswith("member:"):
            for watchers in (watchers_of(each) for each in self.watched if each.startswith(DRAWN)):
                if watchers.hears_me:
                    watchers.draw_for(self)
            await self.send_json({"type": "changed", "topic": "me"})
        else:
            await self.send_json({"type": "changed", "topic": topic})


def _too_many(most: int) -> Refused:
    return Refused("too_many", _("A page may watch %(most)s topics at most.") % {"most": most})


def _topics_open_to(guest: Member) -> set[str]:
    """Their own tables, and who is at them."""
    tables = tables_open_to(guest)
    company = Member.with_guests.filter(seats__table__in=tables).values_list("pk", flat=True)
    of_tables = {f"{kind}:{table_id}" for kind in ("table", "chat") for table_id in tables}
    return of_tables | {f"presence:{member_id}" for member_id in company}


def _audience_of(topic: object) -> Audience:
    for pattern, audience in TOPICS.items():
        if isinstance(topic, str) and pattern.fullmatch(topic):
            return audience
    raise Refused("bad_topic", _("One of those topics does not exist."))
