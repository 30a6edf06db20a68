from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from fairtable import backup
from fairtable.backup.restoring import require_no_members
from fairtable.operations import startup


class Command(BaseCommand):
    help = "Fill an empty site from a backup, whichever database that was made on."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with startup.naming_the_setting():
            try:
                require_no_members()
                if not startup.claim_data_folder(alone=True):
                    raise backup.BackupError("The site is running. Stop it first.")
                manifest = backup.restore(file)
            except backup.BackupError as error:
                raise CommandError(f"{error} Nothing was changed.") from None
            except OSError as error:
                raise CommandError(f"Cannot restore {file}: {error.strerror}.") from None
        self.stdout.write(f"Restored the site as it was at {manifest.made_at}.")
