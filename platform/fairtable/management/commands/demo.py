import secrets
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from fairtable.demo import regulars
from fairtable.demo.furnishing import create_empty_database, furnish
from fairtable.demo.playing import EVENINGS
from fairtable.foundation.concurrency.loops import repeat_in_thread
from fairtable.hosting import startup
from fairtable.management.commands import serve

MOST_EVENINGS = 365


class Command(serve.Command):
    help = "Run a site with sample members and games, in a temporary folder of its own."

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.add_address_arguments(parser)
        parser.add_argument(
            "--evenings",
            default=EVENINGS,
            type=int,
            help=f"how many evenings of past games to play first (default {EVENINGS})",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        folder = getattr(settings, "DEMO_FOLDER", None)
        if folder is None or Path(folder).resolve() != settings.DATA_DIR:
            raise CommandError("Run it as `fairtable demo`, which keeps it away from real data.")
        if options["evenings"] not in range(MOST_EVENINGS + 1):
            raise CommandError(f"--evenings must be from 0 to {MOST_EVENINGS}.")
        super().handle(*args, **options)

    def prepare(self, options: dict[str, Any]) -> None:
        self.stdout.write("The sample members are playing their first games…")
        self.stdout.flush()
        create_empty_database()
        self._password = secrets.token_hex(5)
        self._cast = furnish(self._password, options["evenings"])
        startup.collect_static_files()

    def _announce(self, host: str, for_guests: str | None, port: int) -> None:
        super()._announce(host, for_guests, port)
        carry_on = partial(regulars.carry_on, self._cast.regulars)
        repeat_in_thread("regulars", regulars.ROUND_SECONDS, carry_on)
        self.stdout.write(
            f"Sign up, or sign in with the password {self._password} as\n"
            f"  {self._cast.member.name:18}a member with games, friends and an invitation\n"
            f"  {self._cast.moderator.name:18}a moderator, with cases and an appeal on the desk\n"
            f"  {self._cast.owner.name:18}the site's owner\n"
            "Ctrl+C ends the demo, and deletes all that it stored."
        )
        self.stdout.flush()
