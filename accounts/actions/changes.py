"""Writes only the named columns, so that a stale copy of a member never undoes a sanction."""

from django.utils import timezone

from accounts.models import Member


def change(member: Member, **values: object) -> None:
    for field, value in values.items():
        setattr(member, field, value)
    member.save(update_fields=list(values))


def change_access(member: Member, **values: object) -> None:
    """Also makes the member's open sockets check again who they are."""
    change(member, access_changed_at=timezone.now(), **values)


def locked(member: Member) -> Member:
    """The member as stored now, held until the transaction ends."""
    return Member.objects.select_for_update(no_key=True).get(pk=member.pk)
