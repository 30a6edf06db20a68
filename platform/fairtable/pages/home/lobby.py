"""What the lobby shows to one viewer. Its parts refresh apart, so each is read only if shown."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from operator import attrgetter
from typing import Any

from django.db.models import Func, IntegerField, QuerySet

from accounts.models import Member
from fairtable.club.models import Announcement
from fairtable.foundation.prepared import prepared
from fairtable.lobby.queries.invitations import are_friends
from fairtable.pages.home.notices import Notice, notices_for
from fairtable.play.turn_based.own_games import OwnGame, tables_of
from fairtable.presence.models import Presence
from fairtable.presence.queries import online
from games.contract import About
from games.tools.registry import GAMES

MOST_FACES = 12
MOST_COMING_UP = 8


@dataclass
class Lobby:
    viewer: Member | None

    @cached_property
    def own_games(self) -> list[OwnGame]:
        return tables_of(self.viewer) if self.viewer else []

    @property
    def waiting_count(self) -> int:
        return sum(game.your_move for game in self.own_games)

    @property
    def own_holiday_until(self) -> datetime | None:
        return next((game.holiday_until for game in self.own_games if game.holiday_until), None)

    @property
    def invitations(self) -> list[tuple[Notice, About]]:
        received = reversed(self._notices["invitation"])
        return [(each, GAMES[each.note].about) for each in received if each.note in GAMES]

    @property
    def pinned(self) -> list[Announcement]:
        return [
            Announcement(pk=int(each.key), title=each.name, text=each.note, made_at=each.at)
            for each in reversed(self._notices["pinned"])
            if each.at
        ]

    @cached_property
    def coming_up(self) -> list[Notice]:
        """The next meeting, tonight's rounds, and then by date: a long league hides nothing."""
        meetings, tournaments = self._notices["meeting"], self._notices["tournament"]
        dated = sorted(meetings[1:] + [t for t in tournaments if t.at], key=attrgetter("at"))
        undated = [each for each in tournaments if not each.at]
        return [*meetings[:1], *self._notices["tonight"], *dated, *undated][:MOST_COMING_UP]

    @cached_property
    def offered(self) -> list[str]:
        withdrawn = {each.key for each in self._notices["withdrawal"]}
        return [key for key in GAMES if key not in withdrawn]

    @property
    def challenges(self) -> list[tuple[About, str]]:
        """Each with the state of the viewer's try at it today, if they have begun one."""
        if self.viewer is None or self.viewer.is_suspended:
            return []
        tries = {each.key: each.note for each in self._notices["attempt"]}
        games = (GAMES[key].about for key in self.offered)
        return [(about, tries.get(about.key, "")) for about in games if about.has_daily_challenge]

    @cached_property
    def present(self) -> list[Any]:
        """Friends first, and by name, so that the faces keep their places between refreshes."""
        here = _others_here(self.viewer.pk if self.viewer else 0)
        return sorted(here, key=lambda each: (not each.is_friend, each.member.name.casefold()))

    @property
    def present_but_not_shown(self) -> int:
        return self.present[0].total - len(self.present) if self.present else 0

    @cached_property
    def _notices(self) -> defaultdict[str, list[Notice]]:
        return notices_for(self.viewer)


@prepared
def _others_here(member_id: int) -> QuerySet[Presence]:
    others = online().exclude(member=member_id)
    total = others.values(total=Func("pk", function="COUNT", output_field=IntegerField()))
    here = others.annotate(is_friend=are_friends(member_id, "member"), total=total)
    return here.select_related("member").order_by("-is_friend", "announced", "-acted_at")[
        :MOST_FACES
    ]
