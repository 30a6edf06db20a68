from argparse import ArgumentParser
from typing import Any

from accounts import actions, joining
from accounts.management.arguments import CommandTakingNames, member_argument


class Command(CommandTakingNames):
    help = "Prints a one-use link with which a member sets a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument(
            "--no-two-factor", action="store_true", help="also turn off their two-factor sign-in"
        )

    def handle(self, *, name: str, no_two_factor: bool, **options: Any) -> None:
        member = member_argument(name)
        if no_two_factor:
            actions.turn_off_two_factor(member)
        self.stdout.write(joining.password_link(member))
