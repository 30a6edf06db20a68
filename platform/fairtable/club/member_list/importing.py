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
from fairtable.club.member_list.cells import (
    MOST_COLUMNS,
    MOST_ROWS,
    Fault,
    Reading,
    Row,
    Unreadable,
)
from fairtable.club.member_list.columns import Layout
from fairtable.club.member_list.entries import entries_of
from fairtable.club.member_list.planning import Answer, Outcome, Status, plan
from fairtable.club.models import ImportedRow, UploadedList
from fairtable.foundation.concurrency.confined import TooDemanding, run_confined
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.request_sizes import MEGABYTE, MEMBER_LIST_MEGABYTES

# Limit: A member list | {MOST_ROWS} rows, {MOST_COLUMNS} columns and {MOST_BYTES:bytes}, also once
#   unpacked
MOST_BYTES = MEMBER_LIST_MEGABYTES * MEGABYTE
UPLOAD_KEPT_FOR = timedelta(days=1)

Answers: TypeAlias = Mapping[int, Answer] | None  # by row


def read(content: bytes, encoding: str = "", sheet: str = "") -> Reading:
    if len(content) > MOST_BYTES:
        raise _refusal(_in_words(Fault.TOO_LARGE))
    try:
        reading = run_confined(files.read, content, MOST_BYTES, encoding, sheet)
    except Unreadable as error:
        raise _refusal(_in_words(error.args[0])) from None
    except TooDemanding:
        raise _refusal(_("This file takes too long to read. Save the list as CSV.")) from None
    if not reading.rows:
        is_hidden = bool(reading.hidden_rows)
        raise _refusal(
            _("Every row of this list is hidden.") if is_hidden else _("This list is empty.")
        )
    return reading


def preview(rows: list[Row], layout: Layout, answers: Answers = None) -> list[Outcome]:
    entries = entries_of(rows, layout)
    if len(entries) > MOST_ROWS:
        raise _refusal(_in_words(Fault.TOO_MANY_ROWS))
    if not entries:
        raise _refusal(_("This list has no row for a member."))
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


def _in_words(fault: Fault) -> str:
    match fault:
        case Fault.TOO_LARGE:
            message = _("A member list may take %(most)s MB at most, also once it is unpacked.")
            return message % {"most": MEMBER_LIST_MEGABYTES}
        case Fault.TOO_MANY_ROWS:
            message = _("A member list may have %(most)s rows at most. Import it in parts.")
            return message % {"most": intcomma(MOST_ROWS)}
        case Fault.TOO_MANY_COLUMNS:
            return _("A member list may have %(most)s columns at most.") % {"most": MOST_COLUMNS}
        case Fault.NOT_A_LIST:
            return _("This file cannot be read as a list. Save it as CSV or as Excel (.xlsx).")
        case Fault.CONTACT_CARDS:
            return _(
                "This file holds contact cards (vCard or LDIF). "
                "In your address book, export the contacts as CSV."
            )
        case Fault.WEB_PAGE:
            return _(
                "This file is a web page or XML, whatever its name says. "
                "Open it in a spreadsheet, and save it as Excel (.xlsx) or CSV."
            )
        case Fault.PASSWORD:
            return _("This workbook has a password. Save a copy without one.")
        case Fault.NO_SUCH_SHEET:
            return _("This workbook has no sheet of that name, or it is empty or hidden.")
        case Fault.NO_SUCH_ENCODING:
            return _("There is no encoding of that name.")


def _refusal(message: str) -> Refused:
    return Refused("bad_list", message, HTTPStatus.UNPROCESSABLE_ENTITY)
