from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.permissions import Audience, MemberRequest, member_of, open_to
from fairtable.foundation.sent_forms.stale_pages import is_still_shown, require_still_shown
from fairtable.foundation.texts import Paragraphs
from fairtable.foundation.web.error_pages import refusal_shown_on
from fairtable.foundation.web.navigation import page_of
from fairtable.notifications.actions import mark_read
from fairtable.tables.queries import visible_table
from fairtable.talk.bugs import actions, queries
from fairtable.talk.bugs.models import LONGEST_POST, LONGEST_TITLE, UNRESOLVED, Bug, Status

THANKS = _("Thank you. You will be told of replies, and when its status changes.")


class SearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=LONGEST_TITLE)


class BugForm(forms.Form):
    title = forms.CharField(
        label=_("What went wrong, in a few words?"),
        max_length=LONGEST_TITLE,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    text = Paragraphs(
        _("Details"),
        LONGEST_POST,
        rows=6,
        help_text=_("What did you do, what did you expect, and what happened instead?"),
    )
    # As it was when the form was opened, since the game goes on while they type.
    version = forms.IntegerField(required=False, min_value=0, widget=forms.HiddenInput)


class ReplyForm(forms.Form):
    text = Paragraphs(_("Your reply"), LONGEST_POST, rows=3)


class StatusForm(forms.Form):
    status = forms.ChoiceField(
        label=_("Status"), choices=Status.choices, widget=forms.Select({"form": "reply"})
    )
    text = Paragraphs(_("Your reply"), LONGEST_POST, required=False)


@open_to(Audience.ANYONE)
def board(request: HttpRequest) -> HttpResponse:
    form, bugs = SearchForm(request.GET), queries.board()
    words = form.cleaned_data["q"] if form.is_valid() else ""
    shown = request.GET.get("show", "all" if words else "open")
    if shown != "all":
        bugs = bugs.filter(status__in=UNRESOLVED)
    page = page_of(request, queries.matching(bugs, words))
    context = {"form": form, "words": words, "shows_all": shown == "all", "page": page}
    return render(request, "bugs/board.html", context)


@open_to(Audience.ANYONE)
def similar(request: HttpRequest) -> HttpResponse:
    bugs = queries.similar_to(request.GET.get("title", "")[:LONGEST_TITLE])
    return render(request, "bugs/similar.html", {"bugs": bugs})


@open_to(Audience.MEMBER)
def report(request: MemberRequest) -> HttpResponse:
    table_id = request.GET.get("table")
    table = visible_table(table_id, request.user) if table_id else None
    form = BugForm(request.POST or None, initial={"version": table.version if table else None})
    if form.is_valid():
        with refusal_shown_on(form):
            typed = form.cleaned_data
            bug = actions.report(request.user, browser=_browser(request), table=table, **typed)
            messages.success(request, THANKS)
            return redirect(bug)
    return render(request, "bugs/report.html", {"form": form, "table": table})


@open_to(Audience.ANYONE)
def bug(request: HttpRequest, bug_id: int) -> HttpResponse:
    if viewer := member_of(request):
        mark_read(viewer, url=request.path)
    return _thread(request, queries.existing_bug(bug_id))


@open_to(Audience.MEMBER)
@require_POST
def reply(request: MemberRequest, bug_id: int) -> HttpResponse:
    if "status" in request.POST and not is_still_shown(request, request.POST["status"]):
        return set_status(request, bug_id)  # the moderator chose another than the page showed
    bug, form = queries.existing_bug(bug_id), ReplyForm(request.POST)
    if form.is_valid():
        with refusal_shown_on(form, "text"):
            text = form.cleaned_data["text"]
            return redirect(actions.reply(request.user, bug, text, _browser(request)))
    return _thread(request, bug, reply_form=form)


@open_to(Audience.MODERATOR)
@require_POST
def set_status(request: MemberRequest, bug_id: int) -> HttpResponse:
    bug, form = queries.existing_bug(bug_id), StatusForm(request.POST)
    if form.is_valid():
        with refusal_shown_on(form):
            require_still_shown(request, bug.status)
            status = Status(form.cleaned_data["status"])
            actions.set_status(request.user, bug, status, form.cleaned_data["text"])
            messages.success(request, _("The status is saved, and the bug's followers are told."))
            return redirect(bug)
    typed = ReplyForm(initial={"text": request.POST.get("text", "")})
    return _thread(request, bug, status_form=form, reply_form=typed)


@open_to(Audience.MEMBER)
@require_POST
def me_too(request: MemberRequest, bug_id: int) -> HttpResponse:
    bug = queries.existing_bug(bug_id)
    actions.say_me_too(request.user, bug)
    messages.success(request, THANKS)
    return redirect(bug)


@open_to(Audience.MEMBER)
@require_POST
def unfollow(request: MemberRequest, bug_id: int) -> HttpResponse:
    bug = queries.existing_bug(bug_id)
    actions.unfollow(request.user, bug)
    return redirect(bug)


def _thread(request: HttpRequest, bug: Bug, **sent: forms.Form) -> HttpResponse:
    viewer = member_of(request)
    context = {
        "bug": bug,
        "posts": bug.posts.select_related("author__presence", "table"),
        "behind_a_block": queries.posts_kept_from(viewer, bug) if viewer else (),
        "affected": bug.followers.filter(is_affected=True).count(),
        "following": bug.followers.filter(member=viewer).first() if viewer else None,
        "reply_form": ReplyForm(),
        "status_form": StatusForm(initial={"status": bug.status}),
    }
    return render(request, "bugs/bug.html", context | sent)


def _browser(request: HttpRequest) -> str:
    return request.headers.get("User-Agent", "")
