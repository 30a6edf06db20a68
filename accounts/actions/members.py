from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts import names, queries
from accounts.models import Member
from fairtable.core.refused import Refused


def create_member(
    name: str,
    *,
    password: str | None = None,
    email: str = "",
    is_moderator: bool = False,
    is_owner: bool = False,
) -> Member:
    """Without a password, the member can only use tokens until they set one through a link."""
    member = Member(
        name=names.checked(name),
        password=make_password(password),
        email=email,
        is_moderator=is_moderator,
        is_owner=is_owner,
    )
    try:
        with transaction.atomic():
            member.save()
    except IntegrityError:
        check_name_is_free(member.name)
        raise Refused("has_owner", _("This site already has an owner.")) from None
    return member


def check_name_is_free(name: str) -> None:
    holder = queries.look_alike_of(name)
    if holder is None:
        return
    if holder.name.casefold() == name.casefold():
        raise Refused("name_taken", _("The name %(name)s is taken.") % {"name": holder.name})
    message = _("This name looks too much like %(name)s, which is taken.")
    raise Refused("name_taken", message % {"name": holder.name})
