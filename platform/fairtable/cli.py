import gc
import os
import sys

# These work on a site that has never been served, or was last served by an older release.
NEED_THE_DATABASE = {"adduser", "resetlink", "setowner", "ban", "unban"}
# Nearly all garbage is freed by counting references. Collecting the rest slows the start, and
# stops every table while it lasts.
CALM_COLLECTOR = (20_000, 5, 50)


def main() -> None:
    gc.set_threshold(*CALM_COLLECTOR)
    command = sys.argv[1] if len(sys.argv) > 1 else ""
    if command == "replay":
        from games.replay import main as replay

        sys.exit(replay(sys.argv[2:]))
    if command == "demo":
        os.environ["DJANGO_SETTINGS_MODULE"] = "fairtable.demo.settings"
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fairtable.settings")
    _run_with_django(command)


def _run_with_django(command: str) -> None:
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError, execute_from_command_line

    try:
        django.setup()
        if command in NEED_THE_DATABASE:
            from fairtable import preparation

            preparation.migrate()
    except (ImproperlyConfigured, CommandError) as error:
        sys.exit(str(error))
    execute_from_command_line(sys.argv)
