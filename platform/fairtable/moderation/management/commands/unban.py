from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from accounts.management.arguments import CommandTakingNames
from accounts.models import Member
from accounts.queries import account_named
from fairtable.foundation.refused import Refused
from fairtable.moderation.actions import blacklisting, sanctioning
from fairtable.moderation.models import Measure


class Command(CommandTakingNames):
    help = "Ends a member's suspension or removal, or takes an address off the blacklist."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("who", metavar="NAME_OR_ADDRESS")

    def handle(self, *, who: str, **options: Any) -> None:
        if member := account_named(who):
            self._unban(member)
            return
        try:
            freed = blacklisting.unblock(who)
        except Refused as refusal:
            raise CommandError(f"There is no member named {who!r}. {refusal}") from None
        for network in freed:
            self.stdout.write(f"{network} is off the blacklist.")
        if not freed:
            self.stdout.write(f"{who} was not blacklisted.")

    def _unban(self, member: Member) -> None:
        if sanctioning.unban(member):
            self.stdout.write(f"{member.name} is no longer banned.")
        else:
            self.stdout.write(f"{member.name} was not banned.")
        for entry in Measure.objects.blacklist().filter(sanction__member=member):
            self.stdout.write(f"Their address {entry.network} is still blacklisted.")
