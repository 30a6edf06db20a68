import sys
from argparse import ArgumentParser
from getpass import getpass
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from fairtable.foundation.mail import gate
from fairtable.hosting import startup
from fairtable.hosting.backup import encryption, restoring
from fairtable.hosting.backup.archive import BackupError


class Command(BaseCommand):
    help = "Fill an empty site from a backup, whichever database that was made on."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--key",
            type=Path,
            metavar="KEY_FILE",
            help="holds the key of a downloaded backup, which is otherwise asked for",
        )

    def handle(self, *args: Any, file: Path, key: Path | None, **options: Any) -> None:
        with startup.naming_the_setting():
            try:
                restoring.require_no_members()
                if not startup.claim_data_folder(alone=True):
                    raise BackupError("The site is running. Stop it first.")
                restored = restoring.restore(file, _key_for(file, key))
            except BackupError as error:
                raise CommandError(f"{error} Nothing was changed.") from None
            except OSError as error:
                raise CommandError(f"Cannot restore {file}: {error.strerror}.") from None
        self.stdout.write(
            f"Restored the site as it was at {restored.manifest.made_at.isoformat()}."
        )
        self.stdout.write("Members must sign in again, and invitations may need sending again.")
        if restored.games_unrated:
            self.stdout.write(
                f"Games with secrets or dice that go on unrated: {restored.games_unrated}."
            )
        if gate.is_held():
            self.stdout.write(
                "This may be a trial, so the site will send no mail, push or posts until its "
                "owner allows it under Run the club > Backups."
            )


def _key_for(file: Path, key_file: Path | None) -> str:
    if not (encryption.is_encrypted(file) and encryption.is_available()):
        return ""
    if key_file:
        try:
            return key_file.read_text(errors="replace")
        except OSError as error:
            raise BackupError(f"Cannot read --key {key_file}: {error.strerror}.") from None
    return getpass("The backup's key: ") if sys.stdin.isatty() else ""
