"""A game that is over, frame by frame, and its review."""

from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus
from math import floor
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.models import Member
from accounts.permissions import Audience, MemberRequest, member_of, open_to
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.refused import Refused
from fairtable.foundation.templatetags.charts import Series
from fairtable.foundation.web.client_address import address_block, client_address
from fairtable.pages.table.views import about_a_table, reportable
from fairtable.play.queries import view_for
from fairtable.play.typed_moves import unread_at
from fairtable.reviews import actions, queries
from fairtable.reviews.models import Review
from fairtable.tables import history
from fairtable.tables.log import voice, whole_log
from fairtable.tables.models import Seat, Table
from fairtable.tables.queries import visible_table
from fairtable.tables.typed_words import withholding
from games import messages
from games.contract import AnyGame, Json
from games.tools.findings import Findings
from games.tools.points import Account, account

# Each one plays a whole game again, and draws every seat's view of every move.
# Limit: Replays opened | {REPLAYS}, for a member or a visitor's address
REPLAYS = Rate(
    "replays", 60, 60, gettext_lazy("You can open %(most)s replays in %(period)s. Wait a little.")
)


def frames(table: Table) -> list[Json]:
    """One for each version. Refused until the game is over, since they show every hand."""
    rules, seats = table.rules, range(len(table.seats.all()))
    gone_at = history.departures(table)
    return [
        frame_of(rules, position, seats)
        | {"zombies": [seat for seat, since in gone_at.items() if since <= version]}
        for version, position in enumerate(history.positions(table))
    ]


def frame_of(rules: AnyGame, position: Any, seats: range) -> Json:
    public = rules.view(position, None)
    return {
        "game": public,
        "own": [_beyond(public, rules.view(position, seat)) for seat in seats],
        "to_move": [*rules.to_move(position)],
        "progress": rules.progress(position),
        "scores": [*rules.result(position).scores],
    }


def _beyond(public: Json, own: Json) -> Json:
    return {key: value for key, value in own.items() if key not in public or public[key] != value}


@dataclass(frozen=True)
class Moment:
    version: int
    if_played: float  # after the move: the chance of winning in percent, or the expected score
    if_better: float
    played: list[str]
    better: list[str]
    left: str  # where it stands along the chart, in percent

    @property
    def points(self) -> float:
        return self.if_better - self.if_played

    @property
    def number(self) -> int:
        """As the replay counts moves."""
        return self.version + 1


class Panel:
    def __init__(self, table: Table, viewer: Member | None) -> None:
        self.table, self.seats = table, list(table.seats.all())
        self.review = Review.objects.filter(table=table).first()
        self.is_ready = bool(self.review and self.review.is_ready)
        self._points: list[Json] = self.review.points if self.review and self.is_ready else []
        self.is_in_points = bool(self._points)
        self.own_seat = next((s for s in self.seats if viewer and s.member_id == viewer.pk), None)
        self._voice = voice([seat.name for seat in self.seats])

    @cached_property
    def why_not(self) -> str:
        return "" if self.is_ready else queries.why_not_reviewable(self.table)

    @cached_property
    def is_being_made(self) -> bool:
        return bool(self.review and not self.is_ready and queries.is_being_made(self.review))

    @cached_property
    def players(self) -> list[tuple[Seat, list[Moment], Account | None]]:
        """The people who played, the viewer first, each with their costliest decisions."""
        people = [seat for seat in self.seats if not seat.is_computer]
        people.sort(key=lambda seat: seat != self.own_seat)
        return [(s, [*map(self._moment, self._mistakes(s))], self._account(s)) for s in people]

    @property
    def chart_caption(self) -> str:
        return _("Final score to expect") if self.is_in_points else _("Chance of winning")

    @property
    def series(self) -> list[Series]:
        expected = [entry["expected"] for entry in self._points]
        chart = expected or [[100 * chance for chance in each] for each in self._findings.chances]
        by_seat, lines = [*zip(*chart, strict=True)], self.table.about.sides or len(self.seats)
        # Partners share one line.
        names = [[seat.name for seat in self.seats[line::lines]] for line in range(lines)]
        return [Series(self._voice.speak(each), by_seat[at]) for at, each in enumerate(names)]

    @property
    def for_the_script(self) -> Json:
        """The chances, and by version the position that the better move would have led to."""
        states = list(history.positions(self.table))
        mistakes = [mistake for seat in self.seats for mistake in self._mistakes(seat)]
        return {
            "percents": self._percents,
            "expected": [[*map(round, entry["expected"])] for entry in self._points],
            "better": {m["version"]: self._instead(states[m["version"]], m) for m in mistakes},
        }

    @property
    def viewpoint(self) -> int:
        """The seat from whose side the replay first shows the board."""
        people = (seat for seat in self.seats if not seat.is_computer)
        return self.seats.index(self.own_seat or next(people, self.seats[0]))

    @cached_property
    def _findings(self) -> Findings:
        assert self.review
        return queries.findings(self.review)

    @cached_property
    def _percents(self) -> list[list[int]]:
        """Rounded here alone, so that the figures on the page add up."""
        return [[floor(100 * chance + 0.5) for chance in each] for each in self._findings.chances]

    @cached_property
    def _slips(self) -> list[Json]:
        assert self.review
        return queries.slips(self.review)

    def _account(self, seat: Seat) -> Account | None:
        """Rounded so that it still adds up."""
        if not self.is_in_points:
            return None
        exact = account(self._points, self.seats.index(seat))
        average, lost, score = (round(n, 1) for n in (exact.average, exact.lost, exact.score))
        return Account(average, score + lost - average, lost, score)

    def _mistakes(self, seat: Seat) -> list[Json]:
        if self.is_in_points:
            return [slip for slip in self._slips if slip["seat"] == self.seats.index(seat)]
        return queries.moments(self._findings, self.seats.index(seat))

    def _moment(self, mistake: Json) -> Moment:
        version, seat = mistake["version"], mistake["seat"]
        if self.is_in_points:
            if_better = round(mistake["expected"][seat], 1)
            if_played = if_better - round(mistake["lost"], 1)
        else:
            if_better, if_played = self._percents[version][seat], self._percents[version + 1][seat]
        return Moment(
            version=version,
            if_played=if_played,
            if_better=if_better,
            played=self._spoken(mistake, "played"),
            better=self._spoken(mistake, "better"),
            left=f"{100 * version / self.table.moves_standing:.1f}",
        )

    def _instead(self, state: Any, mistake: Json) -> Json:
        rules, seat, version = self.table.rules, mistake["seat"], mistake["version"] + 1
        step = rules.apply(state, seat, mistake["better"])
        log = [{"version": version, "seat": seat, "text": self._voice.speak(x)} for x in step.log]
        return {"frame": frame_of(rules, step.state, range(len(self.seats))), "log": log}

    def _spoken(self, mistake: Json, move: str) -> list[str]:
        """An older review has no reasons, only further words that may argue for either move."""
        stored = [mistake[f"{move}_words"][0], *mistake.get(f"{move}_reasons", ())]
        return [self._voice.speak(messages.from_json(sentence)) for sentence in stored]


@open_to(Audience.ANYONE_OR_GUEST)
@about_a_table
def replay(request: HttpRequest, table: Table) -> HttpResponse:
    viewer = member_of(request)
    REPLAYS.spend(viewer.pk if viewer else address_block(client_address(request)))
    film = withholding(unread_at(table.id, table.rules).by(viewer), frames(table))
    log = [
        # A take-back has a version but no number. A report names the version.
        entry.as_json() | {"version": entry.number, "stored_as": entry.version}
        for entry in whole_log(table)
        if not entry.is_taken_back
    ]
    context = {
        "table": table,
        "view": view_for(viewer, table.id) | {"last_take_back": None},
        "panel": Panel(table, viewer),
        "reportable": reportable(table, viewer),
        "film": {"frames": film, "log": log},
        "start": _move_asked_for(request, table.moves_standing),
        "series": [
            Series(seat.name, [frame["scores"][number] for frame in film])
            for number, seat in enumerate(table.seats.all())
        ],
    }
    return render(request, "play/replay.html", context)


def _move_asked_for(request: HttpRequest, last: int) -> int:
    asked = request.GET.get("move") or "0"
    if asked not in map(str, range(last + 1)):
        reason = _("This game has no such move. Its moves run from 0 to %(last)s.") % {"last": last}
        raise Refused("no_move", reason, HTTPStatus.NOT_FOUND)
    return int(asked)


class TryAgainForm(forms.Form):
    version = forms.IntegerField()
    seat = forms.IntegerField()
    level = forms.CharField()


@open_to(Audience.MEMBER)
@require_POST
def ask(request: MemberRequest, table_id: str) -> HttpResponse:
    actions.ask_for_review(request.user, visible_table(table_id, request.user))
    return redirect("table_replay", table_id)


@open_to(Audience.ANYONE)
@about_a_table
def progress(request: HttpRequest, table: Table) -> HttpResponse:
    """The replay asks for this each second, and is told to reload when there is no more to wait."""
    if not request.headers.get("HX-Request"):
        return redirect("table_replay", table.id)
    panel = Panel(table, member_of(request))
    if panel.is_being_made:
        return render(request, "review/progress.html", {"panel": panel, "table": table})
    return HttpResponse(headers={"HX-Refresh": "true"})


@open_to(Audience.MEMBER)
@require_POST
def try_again(request: MemberRequest, table_id: str) -> HttpResponse:
    table, form = visible_table(table_id, request.user), TryAgainForm(request.POST)
    if not form.is_valid():
        raise Refused("bad_position", _("Choose a move, a seat and a level to try again from."))
    return redirect(actions.try_again(request.user, table, **form.cleaned_data))
