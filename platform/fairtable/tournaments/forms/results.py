from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from fairtable.core.texts import Paragraphs
from fairtable.tournaments.actions.results import Typed
from fairtable.tournaments.queries.scorecard import Player, TableCard

ABSENT = 0


class ResultForm(forms.Form):
    reason = Paragraphs(
        _("Why is it being corrected?"),
        None,
        rows=2,
        required=False,
        help_text=_("Everyone can read this."),
    )

    def __init__(self, table: TableCard, data: Any) -> None:
        super().__init__(data)
        self.players = table.players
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
                initial=ABSENT if place.is_absent else place.rank,
            )
            self.fields[f"score_{place.pk}"] = forms.IntegerField(
                label=_("Score"), required=False, initial=place.score
            )

    @property
    def rows(self) -> Iterator[tuple[Player, forms.BoundField, forms.BoundField]]:
        for player in self.players:
            yield player, self[f"rank_{player.place.pk}"], self[f"score_{player.place.pk}"]

    def typed(self) -> dict[int, Typed]:
        chosen = self.cleaned_data
        return {
            player.place.pk: Typed(
                chosen[rank.name], chosen[score.name], chosen[rank.name] == ABSENT
            )
            for player, rank, score in self.rows
        }
