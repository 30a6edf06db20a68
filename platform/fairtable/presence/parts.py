"""A part of a page that many watch, which is read once and drawn once for each kind of reader."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any, ClassVar

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template.loader import render_to_string

from accounts.models import Member, Site
from accounts.permissions import member_of
from accounts.queries import site_settings, site_settings_for

DRAWN = "drawn:"  # a page watches a part by the topic `drawn:NAME:KEY`
AGAIN_AFTER_SECONDS = 30  # news may be lost, and some things change with time alone

PARTS: dict[str, type["Part"]] = {}


def must_fetch(member: Member | None) -> bool:
    """A socket would take them for a visitor, so their pages are sent no part."""
    return member is not None and (member.is_guest or member.is_suspended)


class Part(ABC):
    """Its regions are templates, each of one element with an `id`.

    They are drawn with no request and no `user`, so one reader's cannot show what is another's.
    One instance serves every language, so it must keep no translated text.
    """

    name: ClassVar[str]
    hears_me: ClassVar[bool] = False  # whether a reader's own news can change what they see

    def __init_subclass__(cls) -> None:
        PARTS[cls.name] = cls

    def __init__(self, key: str, members: Collection[Member] = ()) -> None:
        """`members` are all who will be asked about. The key comes from a browser."""
        self.key, self.members = key, members
        self._drawn_once: dict[Hashable, str] = {}

    @classmethod
    @abstractmethod
    def topics(cls, key: str) -> list[str]:
        """Those whose news may change it."""

    def context(self) -> dict[str, Any]:
        """What its templates know, whoever reads."""
        return {}

    @abstractmethod
    def regions(self, member: Member | None) -> dict[str, Hashable]:
        """For each template its `reader`: all that it knows of this member. It may refuse them."""

    @property
    def again_after(self) -> float:
        return AGAIN_AFTER_SECONDS

    @cached_property
    def site(self) -> Site:
        return site_settings()

    @classmethod
    def of(cls, request: HttpRequest, key: str = "") -> dict[str, Any]:
        """A page's context: the part's own, `topics` for `data-live`, and the regions in `drawn`.

        Each region is there under the name of its template's file.
        """
        member = member_of(request)
        part = cls(key, [member] if member else [])
        part.site = site_settings_for(request)
        topics = " ".join(cls.topics(key)) if must_fetch(member) else part.topic
        drawn = {
            PurePosixPath(template).stem: part.draw(template, reader, topics, get_token(request))
            for template, reader in part.regions(member).items()
        }
        return part.context() | {"drawn": drawn, "topics": topics}

    @property
    def topic(self) -> str:
        return f"{DRAWN}{self.name}:{self.key}"

    def draw(self, template: str, reader: Hashable, topics: str, csrf_token: str = "-") -> str:
        """A browser puts its own token into the forms that it is sent."""
        common = {"site_settings": self.site, "topics": topics, "drawn_once": self._drawn_once}
        own = {"reader": reader, "csrf_token": csrf_token}
        return render_to_string(template, self.context() | common | own)
