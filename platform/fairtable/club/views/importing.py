"""Importing a member list: the upload, then a preview from which the owner goes ahead."""

import re
from collections import Counter
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.cache import never_cache

from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.club.member_list import columns, importing
from fairtable.club.member_list.columns import Column, Row
from fairtable.club.member_list.files import ENCODINGS, MOST_ROWS, Reading
from fairtable.club.member_list.planning import Answer, Outcome, Status
from fairtable.club.models import UploadedList
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.error_pages import refusal_shown_on
from fairtable.foundation.web.request_sizes import MEMBER_LIST_MEGABYTES

COLUMN_LABELS = {
    Column.NAME: gettext_lazy("Name on the site"),
    Column.REAL_NAME: gettext_lazy("Full name"),
    Column.FIRST_NAME: gettext_lazy("First name"),
    Column.LAST_NAME: gettext_lazy("Last name"),
    Column.EMAIL: gettext_lazy("Email"),
}
MOST_PREVIEWED = 300
MOST_HIDDEN_NAMED = 12
ROWS_SHOWN_AS_THEY_ARE = 5


class ListForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("A file"),
        help_text=gettext_lazy("Excel, LibreOffice, CSV or TSV."),
        required=False,
        widget=forms.FileInput({"accept": ".xlsx,.xls,.ods,.csv,.tsv,.txt"}),
    )
    pasted = forms.CharField(
        label=gettext_lazy("Or paste the list"),
        help_text=gettext_lazy("Copy the cells from a spreadsheet, or the recipients from a mail."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false", "wrap": "off"}),
    )

    def clean(self) -> None:
        has_text = bool(self.cleaned_data.get("pasted", "").strip())
        if not self.errors and bool(self.cleaned_data["file"]) == has_text:
            raise forms.ValidationError(_("Either choose a file or paste a list."))

    def content(self) -> bytes:
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        content: bytes = (
            file.read(importing.MOST_BYTES + 1) if file else pasted.encode(errors="replace")
        )
        return content


class ColumnsForm(forms.Form):
    """Offers each of the list's columns by its first few cells."""

    def __init__(self, data: Any, rows: list[Row], guess: columns.Layout) -> None:
        initial = {kind.value: index for kind, index in guess.columns.items()}
        super().__init__(data, initial=initial | {"first_row": guess.first_row})
        top = (columns.header_of(rows) or rows[0]).number
        shown = [row.cells for row in rows if row.number >= top]
        choices: list[tuple[Any, Any]] = [("", _("Not in the list"))]
        for index in range(max(map(len, shown))):
            if first := [cell for cells in shown for cell in cells[index : index + 1] if cell][:3]:
                choices.append((index, Truncator(", ".join(first)).chars(45)))
        for kind, label in COLUMN_LABELS.items():
            self.fields[kind] = forms.TypedChoiceField(
                label=label, choices=choices, coerce=int, empty_value=None, required=False
            )
        self.fields["first_row"] = forms.IntegerField(
            label=_("Row of the first member"), min_value=1, max_value=rows[-1].number + 1
        )

    def clean(self) -> None:
        chosen = list(self._chosen().values())
        if not chosen:
            raise forms.ValidationError(_("Choose a column for a name or for the email address."))
        if len(set(chosen)) < len(chosen):
            raise forms.ValidationError(_("Choose each column once."))

    def layout(self) -> columns.Layout:
        return columns.Layout(self._chosen(), self.cleaned_data["first_row"])

    def _chosen(self) -> dict[Column, int]:
        given = {kind: self.cleaned_data.get(kind) for kind in COLUMN_LABELS}
        return {kind: index for kind, index in given.items() if index is not None}


@open_to(Audience.OWNER)
def upload(request: MemberRequest) -> HttpResponse:
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
    if form.is_valid():
        with refusal_shown_on(form):
            return redirect("owner_import_preview", importing.keep_upload(form.content()).pk)
    context = {"form": form, "most_rows": MOST_ROWS, "most_megabytes": MEMBER_LIST_MEGABYTES}
    return render(request, "club/import.html", context)


@open_to(Audience.OWNER)
@never_cache
def preview(request: MemberRequest, list_id: int) -> HttpResponse:
    """How to read the list is in the address, so that a POST imports just what was shown."""
    uploaded = UploadedList.objects.filter(pk=list_id).first()
    if uploaded is None:
        messages.info(request, _("That list has been imported already, or is no longer kept."))
        return redirect("owner_invitations")
    chosen = {name: request.GET[name] for name in ("encoding", "sheet") if request.GET.get(name)}
    context: dict[str, Any] = {"chosen": chosen}
    try:
        reading = importing.read_upload(uploaded, **chosen)
        rows, guess = reading.rows, columns.guess(reading.rows)
        form = ColumnsForm(request.GET if "first_row" in request.GET else None, rows, guess)
        context |= {"form": form, **_about(reading)}
        layout = form.layout() if form.is_valid() else None if form.is_bound else guess
        if layout and layout.is_sure:
            if request.method == "POST":
                outcomes = importing.import_upload(uploaded, rows, layout, _answers(request))
                return _imported(request, outcomes)
            context |= _summary(importing.preview(rows, layout))
    except Refused as refusal:
        context["refusal"] = refusal
    return render(request, "club/import_preview.html", context)


def _answers(request: MemberRequest) -> dict[int, Answer]:
    return {
        int(found[1]): Answer(value)
        for name, value in request.POST.dict().items()
        if (found := re.fullmatch(r"row_([0-9]{1,7})", name)) and value in list(Answer)
    }


def _about(reading: Reading) -> dict[str, Any]:
    return {
        "first_rows": reading.rows[:ROWS_SHOWN_AS_THEY_ARE],
        "hidden_count": len(reading.hidden_rows),
        "hidden_rows": reading.hidden_rows[:MOST_HIDDEN_NAMED],
        "sheets": reading.sheets,
        "encodings": [
            (encoding, ENCODINGS.get(encoding, encoding), sample)
            for encoding, sample in reading.encodings.items()
        ],
    }


def _summary(outcomes: list[Outcome]) -> dict[str, Any]:
    questions = [each for each in outcomes if each.is_a_question][:MOST_PREVIEWED]
    asked = {each.entry.row for each in questions}
    settled = [each for each in outcomes if each.entry.row not in asked]
    others = [each for each in settled if each.status is not Status.REFUSED]
    return {
        "is_read": True,
        "counts": dict(Counter(each.status.value for each in settled)),
        "questions": questions,
        "corrected": [each for each in others if each.is_corrected],
        "refused": [each for each in settled if each.status is Status.REFUSED],
        "outcomes": others[:MOST_PREVIEWED],
        "not_shown": len(others[MOST_PREVIEWED:]),
    }


def _imported(request: MemberRequest, outcomes: list[Outcome]) -> HttpResponse:
    added = sum(each.status is Status.CREATED for each in outcomes)
    news = ngettext("%(count)s member was added.", "%(count)s members were added.", added)
    messages.success(request, news % {"count": added})
    if mended := sum(each.is_corrected for each in outcomes):
        news = ngettext("%(count)s address was saved.", "%(count)s addresses were saved.", mended)
        messages.success(request, news % {"count": mended})
    return redirect("owner_invitations")
