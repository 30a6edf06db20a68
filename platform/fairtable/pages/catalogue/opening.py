"""The one way into a game: choose it from the shelf, then join a table or open one."""

from typing import Any

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.permissions import Audience, MemberRequest, open_to
from accounts.queries import member_named
from fairtable.foundation.refused import Refused
from fairtable.lobby import actions, queries
from fairtable.lobby.forms import TableForm
from fairtable.pages.catalogue.finder import shelf
from fairtable.pages.home.public_tables import PublicTables


@open_to(Audience.MEMBER)
def open_table(request: MemberRequest) -> HttpResponse:
    invited = (
        member_named(name) if (name := request.GET.get("invite")) else None
    )  # from a profile's Invite
    if not request.GET.get("game"):
        drawn = shelf(request, queries.offered_games(), invited.name if invited else "")
        return render(request, "lobby/choose_a_game.html", {"shelf": drawn, "invited": invited})
    about = queries.offered_game(request.GET["game"]).about
    sent = request.POST if request.method == "POST" else None
    form = TableForm(about, sent, speed=request.GET.get("speed"), seats=request.GET.get("seats"))
    if form.is_valid():
        try:
            with transaction.atomic():  # if the member cannot be invited, the form says why
                table = actions.open_table(request.user, form.as_request())
                if invited:
                    actions.invite(request.user, table.id, invited)
                elif table.most_seats == 1:
                    actions.start(request.user, table.id)
            return redirect(table)
        except Refused as refusal:
            form.show(refusal)
    context: dict[str, Any] = {"form": form, "about": about, "invited": invited}
    if not (invited or sent):
        context["reader"] = PublicTables("1", [request.user], about.key).seen_by(request.user)
    return render(request, "lobby/open_table.html", context)
