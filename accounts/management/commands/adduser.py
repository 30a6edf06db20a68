import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.db import transaction

from accounts import actions, joining
from accounts.forms import fields
from accounts.management.arguments import CommandTakingNames
from fairtable.foundation.refused import Refused


class Command(CommandTakingNames):
    help = "Creates members, and prints for each a JSON line with a link to set their password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("names", nargs="+", metavar="NAME")
        parser.add_argument("--moderator", action="store_true", help="make them moderators")
        parser.add_argument("--token", action="store_true", help="give each an API token")
        parser.add_argument(
            "--email",
            default="",
            metavar="ADDRESS",
            help="one member's address, taken as confirmed",
        )

    def handle(
        self, *, names: list[str], moderator: bool, token: bool, email: str, **options: Any
    ) -> None:
        if email and len(names) > 1:
            raise CommandError("--email is for one member at a time. Nobody was added.")
        if email.strip() and not fields.is_email_address(email):
            raise CommandError(f"{email!r} is not an email address. Nobody was added.")
        lines, refusals = [], []
        # All or none, so that the same command can be run again with the bad name mended.
        with transaction.atomic():
            for name in names:
                try:
                    lines.append(_add(name, email, is_moderator=moderator, with_token=token))
                except Refused as refusal:
                    refusals.append(f"{name!r}: {refusal}")
            if refusals:
                raise CommandError("\n".join([*refusals, "Nobody was added."]))
        for line in lines:
            self.stdout.write(json.dumps(line))


def _add(name: str, email: str, *, is_moderator: bool, with_token: bool) -> dict[str, str]:
    member = actions.create_member(
        name, email=email.strip(), is_moderator=is_moderator, has_joined=False
    )
    actions.confirm_email(member)
    line = {"name": member.name, "link": joining.password_link(member)}
    if with_token:
        line["token"] = actions.create_token(member, "adduser")
    return line
