"""The organiser's small forms. Each tool calls its action, and says what was done."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from accounts.queries import existing_member
from fairtable.foundation.texts import Paragraphs
from fairtable.tournaments.actions import entrants, organising, teams
from fairtable.tournaments.actions.menu import Box
from fairtable.tournaments.models import Entry, NightGame
from fairtable.tournaments.queries.scorecard import Scorecard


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
        field.choices = [
            ("", _("Choose a player")),
            *sorted(choices, key=lambda c: c[1].casefold()),
        ]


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
        players = list(self.card.proposed.players) if self.card.proposed else []
        for name in self.fields:
            self.offer(name, [(player.place.pk, player.name) for player in players if player.entry])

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
        teams.set_team(organiser, self.id, self.cleaned_data["team"], self.cleaned_data["entry"])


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
    reason = Paragraphs(
        _("Reason"), None, rows=2, required=False, help_text=_("Everyone can read this.")
    )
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


def ids_in(typed: Sequence[str]) -> list[int]:
    """What is no id becomes 0, which nothing has."""
    return [
        int(each) if each.isascii() and each.isdigit() and len(each) < 19 else 0 for each in typed
    ]
