"""The team's name that an entrant carries."""

from accounts.models import Member
from accounts.right_to_write import require_right_to_write
from fairtable.foundation.field_refusals import checked_name
from fairtable.play_log.limits import LONGEST_NAME
from fairtable.play_log.spellings import key_of
from fairtable.tournaments.actions.editing import editing, require_unfinished
from fairtable.tournaments.actions.entrants import entry_of
from fairtable.tournaments.queries.finding import own_entry, require_organiser


def set_team(member: Member, tournament_id: str, team: str, entry_id: int | None = None) -> None:
    """Their own, until they are first seated. An organiser can set anyone's at any time."""
    team = team.strip() and checked_name("team", team, LONGEST_NAME)
    with editing(tournament_id) as tournament:
        require_unfinished(tournament)
        entry = entry_of(tournament, entry_id) if entry_id else own_entry(member, tournament)
        names = tournament.entries.exclude(pk=entry.pk).values_list("team", flat=True)
        team = next((name for name in names if key_of(name) == key_of(team)), team)
        if team == entry.team:
            return
        require_right_to_write(member)
        if entry_id or entry.places.exclude(round__state="proposed").exists():
            require_organiser(member, tournament)  # or players could take points to another team
        entry.team = team
        entry.save(update_fields=["team"])
