from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from accounts.management.arguments import CommandTakingNames
from accounts.queries import account_named
from fairtable.foundation.refused import Refused
from fairtable.moderation.actions import sanctioning


class Command(CommandTakingNames):
    help = "Suspends a member for some days, or else removes their account."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--reason", required=True, metavar="TEXT", help="the member reads it")
        parser.add_argument("--days", type=int, metavar="N", help="without it, the ban has no end")

    def handle(self, *, name: str, reason: str, days: int | None, **options: Any) -> None:
        member = account_named(name)
        if member is None:
            raise CommandError(f"There is no member named {name!r}.")
        try:
            sanctioning.ban(member, reason, days)
        except Refused as refusal:
            option = "--days" if refusal.code == "bad_days" else "--reason"
            raise CommandError(f"{option}: {refusal}") from None
        member.refresh_from_db()
        if member.removed_at:
            self.stdout.write(f"{member.name} is removed.")
        else:
            until = member.suspended_until
            self.stdout.write(f"{member.name} is suspended until {until:%Y-%m-%d %H:%M} UTC.")
