from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce

from accounts.models import Member, Token
from fairtable.club.models import ImportedRow
from fairtable.matches.models import Seat


def members() -> QuerySet[Member]:
    """With `last_seen`, which is None for someone who has never come."""
    return Member.objects.filter(deleted_at=None, removed_at=None).annotate(
        last_seen=Coalesce("presence__seen_at", "last_login")
    )


def not_joined() -> QuerySet[Member]:
    """Those whose account was made for them, and never used. A program's has a token."""
    unused = members().filter(
        password__startswith=UNUSABLE_PASSWORD_PREFIX,
        last_login=None,
        presence=None,
        is_owner=False,
    )
    return unused.exclude(Exists(Token.objects.filter(member=OuterRef("pk")))).exclude(
        Exists(Seat.objects.filter(member=OuterRef("pk")))
    )


def only_on_a_list() -> QuerySet[Member]:
    return not_joined().filter(pk__in=ImportedRow.objects.values("member"))


def joined() -> QuerySet[Member]:
    return members().exclude(pk__in=not_joined().values("pk"))
