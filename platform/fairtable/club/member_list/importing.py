"""Reading a list, and making its members. The page and the command both come here."""

from collections.abc import Mapping
from datetime import timedelta
from http import HTTPStatus
from typing import TypeAlias

from django.contrib.auth.hashers import make_password
from django.contrib.humanize.templatetags.humanize import intcomma
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import Member
from fairtable.club import invitations
from fairtable.club.member_list import files
from fairtable.club.member_list.columns import Layout, Row
from fairtable.club.member_list.entries import entries_of
from fairtable.club.member_list.files import MOST_ROWS, Reading
from fairtable.club.member_list.planning import Answer, Outcome, Status, plan
from fairtable.club.models import ImportedRow, UploadedList
from fairtable.foundation.concurrency.confined import TooDemanding, run_confined
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.request_sizes import MEGABYTE, MEMBER_LIST_MEGABYTES
from games.messages import Message, say

# Limit: A member list | {MOST_ROWS} rows, {files.MOST_COLUMNS} columns and {MOST_BYTES:bytes},
#   also once unpacked
MOST_BYTES = MEMBER_LIST_MEGABYTES * MEGABYTE
UPLOAD_KEPT_FOR = timedelta(days=1)

Answers: TypeAlias = Mapping[int, Answer] | None  # by row


def read(content: bytes, encoding: str = "", sheet: str = "") -> Reading:
    try:
        reading = run_confined(files.read, content, MEMBER_LIST_MEGABYTES, encoding, sheet)
    except files.Unreadable as error:
        raise _refusal(error.args[0]) from None
    except TooDemanding:
        raise _refusal(say("This file takes too long to read. Save the list as CSV.")) from None
    if not reading.rows:
        all_hidden = say("Every row of this list is hidden.")
        raise _refusal(all_hidden if reading.hidden_rows else say("This list is empty."))
    return reading


def preview(rows: list[Row], layout: Layout, answers: Answers = None) -> list[Outcome]:
    entries = entries_of(rows, layout)
    if len(entries) > MOST_ROWS:
        raise _refusal(files.TOO_MANY_ROWS)
    if not entries:
        raise _refusal(say("This list has no row for a member."))
    return plan(entries, answers or {})


def import_members(rows: list[Row], layout: Layout, answers: Answers = None) -> list[Outcome]:
    outcomes = preview(rows, layout, answers)
    new = [outcome for outcome in outcomes if outcome.status is Status.CREATED]
    members = [_unsaved(outcome) for outcome in new]
    try:
        with transaction.atomic():
            Member.objects.bulk_create(members, batch_size=500)
            remembered = [(each.entry, member) for each, member in zip(new, members, strict=True)]
            for each in outcomes:
                if each.member and each.is_corrected:
                    real_name = each.member.real_name or each.entry.real_name
                    invitations.correct(each.member, real_name=real_name, email=each.entry.email)
                if each.member and (each.is_corrected or each.is_answered):
                    remembered.append((each.entry, each.member))
            ImportedRow.objects.bulk_create(
                ImportedRow(digest=entry.digest, member=member) for entry, member in remembered
            )
    except IntegrityError:
        message = _("Someone took one of these names just now, so nobody was added. Try again.")
        raise Refused("name_taken", message) from None
    return outcomes


def keep_upload(content: bytes) -> UploadedList:
    """The file itself is kept only if the preview has more to tell or ask than its rows."""
    reading = read(content)
    if reading != Reading(reading.rows):
        return UploadedList.objects.create(rows=[], content=content)
    # PostgreSQL's JSON cannot hold a NUL. The row is refused for its replacement just the same.
    rows = [[number, [c.replace("\0", "\ufffd") for c in row]] for number, row in reading.rows]
    return UploadedList.objects.create(rows=rows)


def read_upload(uploaded: UploadedList, encoding: str = "", sheet: str = "") -> Reading:
    if uploaded.content:
        return read(bytes(uploaded.content), encoding, sheet)
    return Reading([Row(*row) for row in uploaded.rows])


def import_upload(
    uploaded: UploadedList, rows: list[Row], layout: Layout, answers: Answers
) -> list[Outcome]:
    outcomes = import_members(rows, layout, answers)
    uploaded.delete()
    return outcomes


def forget_old_uploads() -> None:
    """A list may hold more about people than the site needs, such as their phone numbers."""
    UploadedList.objects.filter(uploaded_at__lt=timezone.now() - UPLOAD_KEPT_FOR).delete()


def _unsaved(outcome: Outcome) -> Member:
    return Member(
        name=outcome.name,
        skeleton=names.skeleton(outcome.name),
        folded_skeleton=names.folded_skeleton(outcome.name),
        real_name=outcome.entry.real_name,
        email=outcome.entry.email,
        password=make_password(None),
        has_joined=False,
        was_let_in=True,
    )


def _refusal(reason: Message) -> Refused:
    figures = {name: intcomma(str(figure)) for name, figure in reason.params.items()}
    return Refused("bad_list", _(reason.text) % figures, HTTPStatus.UNPROCESSABLE_ENTITY)
