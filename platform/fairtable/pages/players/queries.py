from http import HTTPStatus

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.queries import member_named
from fairtable.core.refused import Refused
from fairtable.ratings.models import Rating
from fairtable.ratings.queries import rating_of
from games.registry import GAMES


def player_named(name: str) -> Member:
    member = member_named(name)
    if member is None:
        raise Refused("no_member", _("No member has that name."), HTTPStatus.NOT_FOUND)
    return member


def ratings_for_every_game(member: Member) -> list[Rating]:
    prefetch_related_objects([member], "ratings")
    return [rating_of(member, game) for game in GAMES]
