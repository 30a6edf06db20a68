"""Who and what is free at a mixed night."""

from functools import cached_property

from django.utils.translation import gettext as _

from fairtable.tournaments.models import Entry, NightGame
from fairtable.tournaments.queries.finding import suited_games
from fairtable.tournaments.queries.next_round import kept_apart
from fairtable.tournaments.queries.scorecard import Scorecard
from fairtable.tournaments.seating.mixed import Evening, Offer, Person
from fairtable.tournaments.seating.values import Seating, meetings


class Floor:
    def __init__(self, card: Scorecard) -> None:
        self.card = card
        self.tables = [table for round in card.rounds for table in round.tables]
        self.in_play = [table for table in self.tables if not table.is_over]

    @cached_property
    def games(self) -> list[NightGame]:
        """Those that a new table can play."""
        offered, suited = self.card.tournament.games.filter(is_offered=True), suited_games()
        return [game for game in offered if game.is_elsewhere or game.game_key in suited]

    @cached_property
    def free(self) -> list[Entry]:
        """Who is here, and at no table."""
        busy = {p.entry for table in self.in_play for p in table.players if not p.place.is_absent}
        here = (e for e in self.card.entries.values() if e.can_play and e.is_checked_in)
        return [entry for entry in here if entry not in busy]

    def marks_of(self, entry: Entry) -> list[NightGame]:
        return [game for game in self.games if game.pk in entry.marks]

    def evening(self) -> Evening:
        """A player is their place in `free`, and a game its place in `games`."""
        player_at = {entry.pk: at for at, entry in enumerate(self.free)}
        game_at = {game.pk: at for at, game in enumerate(self.games)}
        played = [(t.people, game_at[t.played.pk]) for t in self.tables if t.played.pk in game_at]
        offers = [
            Offer(game.least_table_size, game.usual_table_size, game.table_size, self._boxes(game))
            for game in self.games
        ]
        people = [
            Person(
                [game_at[pk] for pk in entry.marks if pk in game_at],
                [game for people, game in played if entry.pk in people],
                entry.team,
                can_use_site=not entry.member.is_guest,
            )
            for entry in self.free
        ]
        company = (t for round in self.card.rounds for t in round.seating.tables)
        met = Seating(tuple(tuple(player_at.get(pk or 0) for pk in table) for table in company))
        apart = [(player_at[one], player_at[other]) for one, other in kept_apart(self.free)]
        return Evening(offers, people, meetings([met]), {(min(two), max(two)) for two in apart})

    def faults(self) -> list[str]:
        """What the organiser must put right before the proposed tables can start."""
        tables, faults = self.card.proposed.tables if self.card.proposed else [], []
        for at, table in enumerate(tables):
            game, people = table.played, [player.entry for player in table.players if player.entry]
            assert isinstance(game, NightGame)
            boxes, taken = self._boxes(game), sum(each.played == game for each in tables[:at])
            words = {"table": table.row.number, "game": game.game_name}
            if game not in self.games:
                faults.append(_("Table %(table)s: %(game)s is no longer on offer.") % words)
            elif not game.fewest_people <= len(people) <= game.table_size:
                words |= {"fewest": game.least_table_size, "most": game.table_size}
                fault = _("Table %(table)s: %(game)s takes %(fewest)s to %(most)s players.")
                faults.append(fault % words)
            elif boxes is not None and taken >= boxes:
                faults.append(_("Table %(table)s: no box of %(game)s is free.") % words)
            for entry in people:
                words["name"] = entry.member.name
                if entry not in self.free:
                    faults.append(_("Table %(table)s: %(name)s is no longer here.") % words)
                elif entry.member.is_guest and not game.is_elsewhere:
                    fault = _("Table %(table)s: %(name)s has no account to play on this site.")
                    faults.append(fault % words)
        return faults

    def _boxes(self, game: NightGame) -> int | None:
        """Those that are not in use."""
        in_use = sum(table.played == game for table in self.in_play)
        return None if game.copies is None else max(0, game.copies - in_use)
