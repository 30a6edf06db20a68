"""What a member has, beyond any one tournament."""

import secrets

from django.db import models

from fairtable.tournaments.models.tournament import MEMBER, Season, Tournament


class Organiser(models.Model):
    """The owner lets this member make tournaments. Moderators need no such row."""

    member = models.OneToOneField(MEMBER, models.CASCADE, primary_key=True, related_name="+")


class Trophy(models.Model):
    member = models.ForeignKey(MEMBER, models.CASCADE, related_name="trophies")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="trophies")
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="trophies")
    division = models.PositiveSmallIntegerField(null=True)
    rank = models.PositiveSmallIntegerField()
    won_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_trophy_a_tournament", fields=["member", "tournament"]
            ),
            models.UniqueConstraint(name="one_trophy_a_season", fields=["member", "season"]),
        ]

    @property
    def won_in(self) -> Tournament | Season | None:
        return self.tournament or self.season


def new_calendar_secret() -> str:
    return secrets.token_urlsafe(24)


class CalendarKey(models.Model):
    """Opens a member's calendar feed and nothing else, so it is kept readable, to show again."""

    member = models.OneToOneField(MEMBER, models.CASCADE, primary_key=True, related_name="+")
    secret = models.CharField(max_length=32, unique=True, default=new_calendar_secret)
