import secrets

from django.db import transaction

from accounts.actions import locked
from accounts.models import Member
from fairtable.challenges import queries
from fairtable.challenges.jobs import play_strongly
from fairtable.challenges.models import Challenge
from fairtable.lobby.actions.opening import TableRequest, open_table
from fairtable.lobby.actions.starting import begin_game
from fairtable.play.actions import SEED_BYTES, Earlier
from fairtable.play.moving import uptime
from fairtable.tables.models import Origin, Table
from fairtable.tables.speeds import Speed


def take_on(member: Member, key: str) -> Table:
    """The member's table for today, already started. Asking again gives the same one."""
    now, about = uptime.now(), queries.offered_as(key)
    with transaction.atomic():
        locked(member)  # so that a second click waits, and then finds the first one's table
        day = queries.today()
        if earlier := queries.attempts_on(member, day.date).get(key):
            return earlier.table
        request = TableRequest(about.key, 1, Speed.NONE, rated=False, private=True, stand_in=False)
        table = open_table(member, request, origin=Origin.CHALLENGE)
        challenge = _challenge_for(table, day)
        table.rules_version, table.options = challenge.rules_version, challenge.options
        table.venue, table.sealed_until = challenge.venue, challenge.closes_at
        begin_game(table, now, asker=member, earlier=Earlier(challenge.seed, ()))
        challenge.attempts.create(member=member, table=table)
        if challenge.strong_score is None:
            play_strongly.enqueue(key=str(challenge.pk), challenge_id=challenge.pk)
    return table


def _challenge_for(table: Table, day: queries.Day) -> Challenge:
    challenge, _is_new = Challenge.objects.get_or_create(
        game=table.game,
        date=day.date,
        defaults={
            "closes_at": day.closes_at,
            "seed": secrets.token_hex(SEED_BYTES),
            "rules_version": table.rules_version,
            "options": table.all_options,
            "venue": table.venue,
        },
    )
    return challenge
