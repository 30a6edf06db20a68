import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fairtable.settings")
    if sys.argv[1:2] == ["replay"]:
        from games.replay import main as replay

        sys.exit(replay(sys.argv[2:]))
    execute_from_command_line(sys.argv)
