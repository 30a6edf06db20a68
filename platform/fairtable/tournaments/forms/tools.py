"""The organiser's small forms. Each tool calls its action, and says what was done."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from accounts.queries import existing_member
from fairtable.foundation.texts import Paragraphs
from fairtable.play_log.forms import ScoreField
from fairtable.play_log.results import Result
from fairtable.tournaments.actions import entering, entrants, organising
from fairtable.tournaments.actions.mixing import Box
from fairtable.tournaments.actions.results import TableResult
from fairtable.tournaments.models import Entry, NightGame
from fairtable.tournaments.queries.scorecard import Player, Scorecard, TableCard
from games.contract import ranks_of

PUBLIC = _("Everyone can read this.")
ABSENT = 0  # among the places of a result


class Tool(forms.Form):
    done: ClassVar[Any]

    def __init__(self, card: Scorecard, data: Any, prefix: str) -> None:
        super().__init__(data, prefix=prefix)
        self.card, self.id = card, card.tournament.id
        self.prepare()

    def prepare(self) -> None:
        """For fields that depend on the tournament."""
        if "entry" in self.fields:
            entered = (e for e in self.card.entries.values() if e.status == Entry.Status.ENTERED)
            self.offer("entry", [(entry.pk, entry.member.name) for entry in entered])

    def act(self, organiser: Member) -> None:
        raise NotImplementedError

    def offer(self, name: str, choices: list[tuple[int, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        by_name = sorted(choices, key=lambda choice: choice[1].casefold())
        field.choices = [("", _("Choose a player")), *by_name]


def _name(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label, widget=forms.TextInput({"autocomplete": "off", "list": "members"})
    )


class Write(Tool):
    done = _("Everyone has your message.")
    text = Paragraphs(
        _("Message"),
        None,
        rows=2,
        help_text=_("It shows in every table's chat and on the tournament's page."),
    )

    def act(self, organiser: Member) -> None:
        organising.write_to_all(organiser, self.id, self.cleaned_data["text"])


class AddTime(Tool):
    done = _("The time is added.")
    count = forms.IntegerField(label=_("How much"), min_value=1)
    unit = forms.TypedChoiceField(
        label=_("Unit"),
        coerce=int,
        choices=[(1, _("minutes")), (60, _("hours")), (1440, _("days"))],
    )

    def prepare(self) -> None:
        is_live = self.card.tournament.has_check_in
        self.initial = {"count": 5, "unit": 1} if is_live else {"count": 1, "unit": 1440}

    def act(self, organiser: Member) -> None:
        minutes = self.cleaned_data["count"] * self.cleaned_data["unit"]
        organising.add_time(organiser, self.id, minutes)


class Swap(Tool):
    done = _("They have swapped places.")
    one = forms.TypedChoiceField(label=_("Swap"), coerce=int)
    other = forms.TypedChoiceField(label=_("With"), coerce=int)

    def prepare(self) -> None:
        players = self.card.proposed.players if self.card.proposed else []
        for name in self.fields:
            self.offer(name, [(player.place.pk, player.name) for player in players])

    def act(self, organiser: Member) -> None:
        organising.swap(organiser, self.id, self.cleaned_data["one"], self.cleaned_data["other"])


class AddPlayer(Tool):
    done = _("The player is entered.")
    name = _name(_("Member's name"))

    def act(self, organiser: Member) -> None:
        entrants.add(organiser, self.id, existing_member(self.cleaned_data["name"], organiser))


class Replace(Tool):
    done = _("The player is replaced.")
    entry = forms.TypedChoiceField(label=_("Player who goes"), coerce=int)
    name = _name(_("Member who takes over"))

    def act(self, organiser: Member) -> None:
        newcomer = existing_member(self.cleaned_data["name"], organiser)
        entrants.replace(organiser, self.id, self.cleaned_data["entry"], newcomer)


class Team(Tool):
    done = _("The team is saved.")
    entry = forms.TypedChoiceField(label=_("Player"), coerce=int)
    team = forms.CharField(
        label=_("Team"), required=False, widget=forms.TextInput({"list": "teams"})
    )

    def act(self, organiser: Member) -> None:
        entering.set_team(organiser, self.id, self.cleaned_data["team"], self.cleaned_data["entry"])


class Rounds(Tool):
    done = _("The number of rounds is saved.")
    rounds = forms.IntegerField(
        label=_("Rounds in all"),
        help_text=_("To end early, give the number that have been seated."),
    )

    def prepare(self) -> None:
        self.initial = {"rounds": self.card.tournament.rounds}
        if self.card.tournament.is_over:
            self.fields["rounds"].help_text = _("Give more than have been played.")

    def act(self, organiser: Member) -> None:
        organising.set_rounds(organiser, self.id, self.cleaned_data["rounds"])


class Cancel(Tool):
    done = _("The tournament is cancelled.")
    reason = Paragraphs(_("Reason"), None, rows=2, required=False, help_text=PUBLIC)
    for_good = forms.BooleanField(label=_("Cancel all later weeks too"), required=False)

    def prepare(self) -> None:
        if not self.card.tournament.repeats_weekly or self.card.tournament.started_at:
            del self.fields["for_good"]

    def act(self, organiser: Member) -> None:
        for_good = self.cleaned_data.get("for_good", False)
        organising.cancel(organiser, self.id, self.cleaned_data["reason"], for_good=for_good)


TOOLS: dict[str, type[Tool]] = {
    "write": Write,
    "time": AddTime,
    "swap": Swap,
    "add": AddPlayer,
    "replace": Replace,
    "team": Team,
    "rounds": Rounds,
    "cancel": Cancel,
}


class BoxForm(forms.Form):
    name = forms.CharField(label=_("Game"), widget=forms.TextInput({"list": "titles"}))
    fewest = forms.IntegerField(label=_("Fewest players"), initial=Box.fewest)
    most = forms.IntegerField(label=_("Most players"), initial=Box.most)
    copies = forms.IntegerField(label=_("Boxes"), initial=Box.copies)
    lowest_wins = forms.BooleanField(label=_("The lowest score wins"), required=False)

    def __init__(self, data: Any, game: NightGame | None) -> None:
        super().__init__(data)
        if game:
            self.initial = {"name": game.game_name, "copies": game.copies}
            self.initial |= {"fewest": game.least_table_size, "most": game.table_size}
            self.initial["lowest_wins"] = not game.more_is_better
            self.fields["name"].disabled = True


class ResultForm(forms.Form):
    reason = Paragraphs(
        _("Why is it being corrected?"), None, rows=2, required=False, help_text=PUBLIC
    )

    def __init__(self, table: TableCard, data: Any) -> None:
        super().__init__(data)
        self.players = table.players
        # Then correcting a score moves the places too.
        is_by_score = _follows_scores(table)
        ranks: list[tuple[Any, Any]] = [("", _("By score"))]
        ranks += [(rank, rank) for rank in range(1, len(self.players) + 1)]
        ranks += [(ABSENT, _("Did not play"))]
        for place in (player.place for player in self.players):
            self.fields[f"rank_{place.pk}"] = forms.TypedChoiceField(
                label=_("Place"),
                choices=ranks,
                coerce=int,
                empty_value=None,
                required=False,
                initial=ABSENT if place.is_absent else None if is_by_score else place.rank,
            )
            self.fields[f"score_{place.pk}"] = ScoreField(place.score)

    def clean(self) -> None:
        for player, rank, score in self.rows:
            is_absent = self.cleaned_data.get(rank.name) == ABSENT
            if is_absent and self.cleaned_data.get(score.name) not in (None, player.place.score):
                self.add_error(rank.name, _("Someone who did not play has no score."))

    @property
    def rows(self) -> Iterator[tuple[Player, forms.BoundField, forms.BoundField]]:
        for player in self.players:
            yield player, self[f"rank_{player.place.pk}"], self[f"score_{player.place.pk}"]

    def typed(self) -> TableResult:
        typed = {}
        for player, rank, score in self.rows:
            result = Result(self.cleaned_data[rank.name], self.cleaned_data[score.name])
            typed[player.place.pk] = None if result.rank == ABSENT else result
        return typed


def _follows_scores(table: TableCard) -> bool:
    places = [player.place for player in table.players if not player.place.is_absent]
    scores = [place.score for place in places if place.score is not None]
    by_score = ranks_of([score if table.played.more_is_better else -score for score in scores])
    return list(by_score) == [place.rank for place in places]


def ids_in(typed: Sequence[str]) -> list[int]:
    """What is no id becomes 0, which nothing has."""
    return [
        int(each) if each.isascii() and each.isdigit() and len(each) < 19 else 0 for each in typed
    ]
