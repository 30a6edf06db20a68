"""What a member chooses for themselves: preferences, a picture and a real name."""

from functools import partial

from django.core.files import File
from django.db import transaction
from django.utils import translation

from accounts import pictures
from accounts.actions.changes import change, locked, locked_unless_deleted
from accounts.models import Member
from accounts.right_to_write import require_right_to_write
from fairtable.foundation.refused import Refused


def set_preferences(member: Member, *, language: str, time_zone: str, theme: str) -> None:
    change(member, language=language, time_zone=time_zone, theme=theme)


def note_browser_language(member: Member) -> None:
    """Call it during a request of the member's own."""
    language = translation.get_language()
    if not member.language and language and language != member.browser_language:
        change(member, browser_language=language)


def set_avatar(member: Member, upload: "File[bytes] | None") -> None:
    """None goes back to the generated picture. The picture before is deleted."""
    stored_name = pictures.store_avatar(upload) if upload else ""
    try:
        with transaction.atomic():
            before = locked_unless_deleted(member).avatar.name
            transaction.on_commit(partial(pictures.discard, before))
            change(member, avatar=stored_name)
    except Refused:
        pictures.discard(stored_name)
        raise


@transaction.atomic
def remove_avatar(member: Member) -> None:
    """A moderator takes the picture down. The last one is kept, in case of an appeal."""
    current = locked(member)
    if current.avatar:
        transaction.on_commit(partial(pictures.discard, current.removed_avatar.name))
        change(member, avatar="", removed_avatar=current.avatar.name)


@transaction.atomic
def restore_avatar(member: Member) -> None:
    """Brings back what was taken down, unless the member has chosen another picture since."""
    current = locked(member)
    if current.removed_avatar and not current.avatar:
        change(member, avatar=current.removed_avatar.name, removed_avatar="")


@transaction.atomic
def set_real_name(member: Member, real_name: str) -> None:
    """Others read it, so a sanction stops a new one. It can always be taken away."""
    locked_unless_deleted(member)
    if real_name:
        require_right_to_write(member)
    change(member, real_name=real_name)
