from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.models import Member
from accounts.permissions import Audience, MemberRequest, member_of, open_to
from accounts.queries import existing_member, members_seen_by
from fairtable.foundation import spreadsheets
from fairtable.foundation.field_refusals import shown_beside_its_field
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.navigation import page_of
from fairtable.play_log import actions, queries
from fairtable.play_log.forms import PlayForm
from fairtable.play_log.limits import MOST_IN_A_FILE
from fairtable.play_log.models import Play, Player, Title

PLAYS_A_PAGE = 20
MOST_LISTED = 50  # games beside the log, and a game's players
MOST_SUGGESTED = 500
DOWNLOADS = Rate(
    "play_log_downloads",
    most=20,
    seconds=600,
    refusal=gettext_lazy("You can download plays %(most)s times in %(period)s. Wait a little."),
)
# Programs read the CSV, so its headings are the same in every language.
COLUMNS = {
    "play": (gettext_lazy("Number"), "play"),
    "date": (gettext_lazy("Day"), "play__date"),
    "game": (gettext_lazy("Game"), "play__title__name"),
    "name": (gettext_lazy("Member"), "member__name"),
    "guest": (gettext_lazy("Visitor"), "guest"),
    "team": (gettext_lazy("Team"), "team"),
    "score": (gettext_lazy("Score"), "score"),
    "rank": (gettext_lazy("Place"), "rank"),
    "won": (gettext_lazy("Won"), "has_won"),
}


@open_to(Audience.ANYONE)
def plays(request: HttpRequest, title_id: int | None = None) -> HttpResponse:
    title = None if title_id is None else get_object_or_404(Title, pk=title_id)
    players = _asked_players(request)
    context = {
        "title": title,
        "players": players,
        "page": page_of(request, _found(players, title), PLAYS_A_PAGE),
        "titles": queries.titles()[:MOST_LISTED],
        "best_players": title and queries.players_of(title)[:MOST_LISTED],
    }
    return render(request, "play_log/plays.html", context)


@open_to(Audience.MEMBER)
def download(
    request: MemberRequest, kind: spreadsheets.Kind, title_id: int | None = None
) -> HttpResponse:
    title = None if title_id is None else get_object_or_404(Title, pk=title_id)
    found = _found(_asked_players(request), title)
    if found.count() > MOST_IN_A_FILE:
        message = _("A file holds %(most)s plays. Download one player's, or one game's.")
        raise Refused("too_many_plays", message % {"most": MOST_IN_A_FILE})
    DOWNLOADS.spend(request.user.pk)
    players = Player.objects.filter(play__in=found.order_by().values("pk"))
    players = players.order_by("-play__date", "-play_id", "rank", "id")
    cells = players.values_list(*(field for _heading, field in COLUMNS.values()))
    headings = [key if kind == "csv" else str(words) for key, (words, _field) in COLUMNS.items()]
    rows = ([*row[:-1], int(row[-1])] for row in cells)
    return spreadsheets.download("plays", kind, [headings, *rows])


@open_to(Audience.ANYONE)
def play(request: HttpRequest, play_id: int) -> HttpResponse:
    found, viewer = queries.find(play_id), member_of(request)
    context = {
        "play": found,
        "may_correct": viewer and queries.may_correct(viewer, found),
        "may_delete": viewer and queries.may_delete(viewer, found),
        "is_in": viewer and queries.is_in(viewer, found),
    }
    return render(request, "play_log/play.html", context)


@open_to(Audience.MEMBER)
def edit(
    request: MemberRequest, play_id: int | None = None, is_again: bool = False
) -> HttpResponse:
    member, earlier = request.user, None if play_id is None else queries.find(play_id)
    existing = None if is_again else earlier
    if existing and not queries.may_correct(member, existing):
        return redirect(existing)
    form = PlayForm(request.POST or None, member, earlier, is_again)
    if form.is_valid():
        with shown_beside_its_field(form):
            if existing:
                edition = form.cleaned_data["edition"]
                actions.correct(member, existing.pk, form.as_request(), edition)
            return redirect(existing or actions.log(member, form.as_request()))
    context = {
        "form": form,
        "existing": existing,
        "titles": queries.titles()[:MOST_SUGGESTED],
        "names": _likely_names(member),
    }
    return render(request, "play_log/edit.html", context)


@open_to(Audience.SIGNED_IN)
@require_POST
def leave(request: MemberRequest, play_id: int) -> HttpResponse:
    actions.take_off(request.user, play_id)
    messages.success(request, _("Your name is off this play."))
    return redirect("logged_play", play_id)


@open_to(Audience.MEMBER)
@require_POST
def delete(request: MemberRequest, play_id: int) -> HttpResponse:
    actions.delete(request.user, play_id)
    messages.success(request, _("The play is deleted."))
    return redirect("plays")


@open_to(Audience.MODERATOR)
@require_POST
def rename(request: MemberRequest, title_id: int) -> HttpResponse:
    title = get_object_or_404(Title, pk=title_id)
    return redirect(actions.rename(request.user, title, request.POST.get("name", "")))


def _asked_players(request: HttpRequest) -> list[Member]:
    names = filter(None, (request.GET.get("player"), request.GET.get("with")))
    return [existing_member(name, member_of(request)) for name in names]


def _found(players: list[Member], title: Title | None) -> QuerySet[Play]:
    found = queries.plays_of(*players)
    return found.filter(title=title) if title else found


def _likely_names(member: Member) -> list[str]:
    """Whom they have played with lately, and then the members who were last here."""
    company = Player.objects.filter(play__players__member=member).order_by("-play_id")
    lately = company.filter(member__deleted_at=None).values_list("member__name", "guest")
    members = members_seen_by(member).filter(deleted_at=None, removed_at=None)
    others = members.order_by("-last_login").values_list("name", flat=True)[:MOST_SUGGESTED]
    return list(dict.fromkeys([*(name or guest for name, guest in lately[:MOST_LISTED]), *others]))
