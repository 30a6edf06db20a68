from typing import Any

from django.core.management import BaseCommand

from games.tools import replay


class Command(BaseCommand):
    """Lists `replay` in the help. `fairtable.cli` runs it without Django or a data folder."""

    help = "Replay a JSON Lines file of records."

    def add_arguments(self, parser: Any) -> None:
        parser.add_argument("game")
        parser.add_argument("file")

    def handle(self, *args: Any, game: str, file: str, **options: Any) -> None:
        raise SystemExit(replay.main([game, file]))
