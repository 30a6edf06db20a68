from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from fairtable.hosting import startup
from fairtable.hosting.backup import making
from fairtable.hosting.backup.archive import BackupError


class Command(BaseCommand):
    help = "Write a consistent copy of the site to one file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with startup.naming_the_setting():
            try:
                manifest = making.make(file, may_be_stopped=True)
            except BackupError as error:
                raise CommandError(error) from None
            except OSError as error:
                raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        rows = sum(table.rows for table in manifest.tables.values())
        self.stdout.write(f"Saved {rows:,} rows and the uploads in {file}.")
