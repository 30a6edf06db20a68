from django.db import transaction

from accounts.actions.changes import change
from accounts.models import Member


@transaction.atomic
def remove_avatar(member: Member) -> None:
    """A moderator takes the picture down. It is kept, in case of an appeal."""
    current = _locked(member)
    if current.avatar:
        change(member, avatar="", removed_avatar=current.avatar.name)


@transaction.atomic
def restore_avatar(member: Member) -> None:
    """Brings back what was taken down, unless the member has chosen another picture since."""
    current = _locked(member)
    if current.removed_avatar and not current.avatar:
        change(member, avatar=current.removed_avatar.name, removed_avatar="")


def _locked(member: Member) -> Member:
    return Member.objects.select_for_update().get(pk=member.pk)
