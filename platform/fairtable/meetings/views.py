from collections.abc import Collection, Hashable
from http import HTTPStatus
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import address_tokens
from accounts.models import Member
from accounts.permissions import Audience, MemberRequest, member_of, open_to
from accounts.queries import site_settings
from fairtable.foundation.field_refusals import shown_beside_its_field
from fairtable.foundation.refused import Refused
from fairtable.foundation.translations import if_spoken
from fairtable.foundation.web.navigation import page_of
from fairtable.meetings import queries
from fairtable.meetings.actions import announcing, replying
from fairtable.meetings.forms import BringForm, MeetingForm
from fairtable.meetings.models import Answer, Meeting, topic
from fairtable.notifications.mail_and_push.wording import answering
from fairtable.presence.parts import Part
from fairtable.tournaments.actions.editing import LISTS
from fairtable.tournaments.calendars import CONTENT_TYPE, calendar_of, download, feed_of
from fairtable.tournaments.models import CalendarKey, Season
from fairtable.tournaments.queries.finding import may_organise
from fairtable.tournaments.views.watching import PAST_A_PAGE


class Reader(NamedTuple):
    sees_details: bool
    is_organiser: bool
    own: queries.Own | None = None


class MeetingPage(Part):
    name = "meeting"

    def __init__(self, key: str, members: Collection[Member] = ()) -> None:
        super().__init__(key, members)
        self.turnout = queries.Turnout(queries.find(key))

    @classmethod
    def topics(cls, key: str) -> list[str]:
        return [topic(key)]

    def context(self) -> dict[str, Any]:
        return {"meeting": self.turnout.meeting, "turnout": self.turnout, "answers": Answer.choices}

    def regions(self, member: Member | None) -> dict[str, Hashable]:
        meeting, own = self.turnout.meeting, self.turnout.own(member)
        role = Reader(queries.sees_details(member), queries.may_organise(member, meeting))
        return {
            "meetings/top.html": role._replace(own=own),
            "meetings/turnout.html": role if meeting.starts_at else role._replace(own=own),
            "meetings/about.html": role,
        }


class ToCome(Part):
    name = "meetings"

    @classmethod
    def topics(cls, key: str) -> list[str]:
        return [LISTS]

    def context(self) -> dict[str, Any]:
        return {"to_come": queries.to_come()}

    def regions(self, member: Member | None) -> dict[str, Hashable]:
        return {"meetings/to_come.html": None}


@open_to(Audience.ANYONE)
def meetings(request: HttpRequest) -> HttpResponse:
    context = ToCome.of(request) | {
        "page": page_of(request, queries.past(), PAST_A_PAGE),
        "may_organise": may_organise(member_of(request)),
    }
    return render(request, "meetings/meetings.html", context)


@open_to(Audience.ANYONE)
def meeting(request: HttpRequest, meeting_id: str, form: BringForm | None = None) -> HttpResponse:
    context, viewer = MeetingPage.of(request, meeting_id), member_of(request)
    found, reply = context["meeting"], context["turnout"].by_member.get(viewer and viewer.pk)
    may_come = reply and reply.answer_to(found) != Answer.NO and not found.is_over
    if form or (may_come and queries.sees_details(viewer)):
        context["form"] = form or BringForm(None, reply)
    return render(request, "meetings/meeting.html", context)


@open_to(Audience.MEMBER)
def edit(request: MemberRequest, meeting_id: str | None = None) -> HttpResponse:
    member, existing = request.user, queries.find(meeting_id) if meeting_id else None
    queries.require_its_organiser(member, existing or Meeting(organiser=member))
    form = MeetingForm(request.POST or None, member.time_zone, existing)
    if form.is_valid():
        with shown_beside_its_field(form):
            if existing:
                announcing.change(member, existing.id, form.as_request())
            return redirect(existing or announcing.announce(member, form.as_request()))
    context = {"form": form, "existing": existing, "seasons": Season.objects.filter(ended_at=None)}
    return render(request, "meetings/edit.html", context)


@open_to(Audience.MEMBER)
@require_POST
def answer(request: MemberRequest, meeting_id: str) -> HttpResponse:
    key, _colon, said = request.POST.get("answer", "").partition(":")
    replying.answer(request.user, meeting_id, key, said)
    return redirect("meeting", meeting_id)


@open_to(Audience.SECRET_HOLDER)
@never_cache
def answer_by_mail(request: HttpRequest, meeting_id: str, token: str) -> HttpResponse:
    """Mail scanners open every link, so a link itself answers only in the member's own browser."""
    member = address_tokens.holder_of(token, answering(Meeting(id=meeting_id).get_absolute_url()))
    if member is None or not queries.sees_details(member):
        message = _("This link no longer works. Sign in, and answer on the meeting's page.")
        raise Refused("bad_link", message, HTTPStatus.NOT_FOUND)
    found, is_own_browser = queries.find(meeting_id), member == member_of(request)
    asked = request.POST or (request.GET if is_own_browser and request.method == "GET" else {})
    key, _colon, said = str(asked.get("answer", "")).partition(":")
    if said:
        try:
            replying.answer(member, meeting_id, key, said)
            messages.success(request, _("Your answer is saved."))
        except Refused as refusal:
            messages.error(request, refusal.message)
    if is_own_browser or said:
        return redirect(found if is_own_browser else request.path)
    context = {
        "meeting": found,
        "turnout": (turnout := queries.Turnout(found)),
        "own": turnout.own(member),
        "answers": Answer.choices,
        "member": member,
    }
    return render(request, "meetings/by_mail.html", context)


@open_to(Audience.MEMBER)
@require_POST
def bring(request: MemberRequest, meeting_id: str) -> HttpResponse:
    form = BringForm(request.POST, None)
    if form.is_valid():
        typed = {name: text.splitlines() for name, text in form.cleaned_data.items()}
        with shown_beside_its_field(form):
            replying.bring(request.user, meeting_id, **typed)
            messages.success(request, _("Your answer is saved."))
            return redirect("meeting", meeting_id)
    page: HttpResponse = meeting(request, meeting_id, form)
    return page


@open_to(Audience.MEMBER)
@require_POST
def fix_date(request: MemberRequest, meeting_id: str) -> HttpResponse:
    announcing.fix_date(request.user, meeting_id, request.POST.get("date", ""))
    return redirect("meeting", meeting_id)


@open_to(Audience.MEMBER)
@require_POST
def open_rounds(request: MemberRequest, meeting_id: str) -> HttpResponse:
    return redirect(announcing.open_rounds(request.user, meeting_id))


@open_to(Audience.MEMBER)
@require_POST
def cancel(request: MemberRequest, meeting_id: str) -> HttpResponse:
    announcing.cancel(request.user, meeting_id, for_good="for_good" in request.POST)
    return redirect("meeting", meeting_id)


@open_to(Audience.MEMBER)
def calendar(request: MemberRequest, meeting_id: str) -> HttpResponse:
    found = queries.find(meeting_id)
    file = calendar_of(found.name, queries.events_of(found, request.user))
    return download(f"meeting-{found.id}", file)


@open_to(Audience.SECRET_HOLDER)
def calendar_feed(request: HttpRequest, secret: str) -> HttpResponse:
    """A member's meetings and tournaments."""
    key = CalendarKey.objects.filter(secret=secret).select_related("member").first()
    if key is None or key.member.removed_at:
        raise Http404
    with translation.override(if_spoken(key.member.language) or translation.get_language()):
        name = site_settings().name or "Fairtable"
        feed = feed_of(key.member, name, queries.events_for(key.member))
    return HttpResponse(feed, content_type=CONTENT_TYPE)
