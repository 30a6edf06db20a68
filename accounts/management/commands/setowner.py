from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from accounts import joining
from accounts.management.arguments import CommandTakingNames, member_argument
from fairtable.foundation.refused import Refused


class Command(CommandTakingNames):
    help = "Makes a member the site's owner. The owner before stays on as a moderator."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *, name: str, **options: Any) -> None:
        heir = member_argument(name)
        try:
            before = joining.hand_over(heir)
        except Refused as refusal:
            raise CommandError(f"{heir.name} is {refusal.code}. Run unban first.") from None
        self.stdout.write(f"{heir.name} is the owner.")
        if before:
            self.stdout.write(f"{before.name} is now a moderator.")
