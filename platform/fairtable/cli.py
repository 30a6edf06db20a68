import gc
import os
import sys
from argparse import ArgumentParser
from importlib import import_module
from importlib.metadata import version

from fairtable.hosting.installing import installed

USAGE = """\
Usage: fairtable COMMAND. Add --help to a command for its options.

  serve          Migrate, and run the site
  install        Make the site a service of this machine, with HTTPS
  doctor         Check the site, and say what to do about each fault
  worker         Run the clocks and the mail, when there is a REDIS_URL
  demo           Run a sample site in a folder of its own
  adduser        Create members
  importmembers  Create the members of a spreadsheet or a CSV file
  resetlink      Make a link that sets a member's password
  setowner       Hand the site to a member
  setaccess      Say who can see the site, and who can sign up
  ban            Suspend or remove a member
  unban          End a ban on a member or an address
  language       Write or check the file that adds a language
  backup         Copy the site into a file, while it runs
  restore        Fill an empty site from such a file
  replay         Check game records against the rules
  advise         Say what a computer player would do next in unfinished records
  newgame        Write a small working game, as a package
  checkgame      Check that an installed game does all that the site relies on

Django's own commands work too: `fairtable help --commands` lists them all."""
# Django's commands that would fail here, or do only half of the job.
USE_INSTEAD = {"runserver": "serve", "createsuperuser": "setowner", "changepassword": "resetlink"}

# These need no database and no data folder. Each module has a `main`.
WITHOUT_DJANGO = {
    "install": "fairtable.hosting.installing.command",
    "replay": "games.tools.replay",
    "advise": "games.tools.advise",
    "newgame": "games.tools.scaffold",
    "checkgame": "games.conformance.command",
}
# These work on a site that has never been served, or was last served by an older release.
NEED_THE_DATABASE = {
    "doctor",
    "adduser",
    "importmembers",
    "resetlink",
    "setowner",
    "setaccess",
    "ban",
    "unban",
}
# Nearly all garbage is freed by counting references. Collecting the rest slows the start, and
# stops every table while it lasts.
CALM_COLLECTOR = (20_000, 5, 50)


def main() -> None:
    gc.set_threshold(*CALM_COLLECTOR)
    try:
        _run()
    except OSError as error:  # such as a full disk, which is no fault of the code
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"The command could not finish: {error}")


def _run() -> None:
    command, *arguments = sys.argv[1:] or ["help"]
    if command in ("help", "-h", "--help") and not arguments:
        return print(USAGE)
    if command in ("version", "--version"):
        return print(version("fairtable"))
    if command in USE_INSTEAD:
        sys.exit(f"Fairtable has no use for {command}. Run `fairtable {USE_INSTEAD[command]}`.")
    if command in WITHOUT_DJANGO:
        sys.exit(import_module(WITHOUT_DJANGO[command]).main(arguments))
    if command == "demo":
        os.environ["DJANGO_SETTINGS_MODULE"] = "fairtable.demo.settings"
    elif installed.is_this_program():
        installed.enter(command, arguments)
    if command == "serve":
        _pass_on_the_domain(arguments)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fairtable.settings")
    return _run_with_django(command)


def _pass_on_the_domain(arguments: list[str]) -> None:
    """The settings depend on it, and Django reads them before it parses a command's options."""
    from fairtable.hosting import domain_names

    parser = ArgumentParser("fairtable serve", add_help=False)
    parser.add_argument("--domain")
    parser.add_argument("--port", default=443, type=int)
    options, _others = parser.parse_known_args(arguments)
    if options.domain is not None:
        if options.port not in range(1, 65536):
            sys.exit("With --domain, --port must be from 1 to 65535.")
        try:
            domain = domain_names.as_typed(options.domain)
        except ValueError as error:
            sys.exit(str(error))
        os.environ["FAIRTABLE_SERVED_AT"] = f"https://{domain}:{options.port}"


def _run_with_django(command: str) -> None:
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError, execute_from_command_line
    from django.db import Error as DatabaseError

    from fairtable.foundation.database import sqlite_checkpoints
    from fairtable.foundation.logs import first_cause, is_outage

    try:
        django.setup()
        sqlite_checkpoints.stop_automatic_ones()
        if command in NEED_THE_DATABASE:
            from fairtable.hosting import startup

            startup.migrate()
    except (ImproperlyConfigured, CommandError) as error:
        sys.exit(str(error))
    try:
        execute_from_command_line(sys.argv)
    except DatabaseError as error:
        # On a full disk, the error that is raised last may be of any of the database's kinds.
        if "--traceback" in sys.argv or not (is_outage(error) or is_outage(error.__context__)):
            raise
        sys.exit(f"The database cannot be used: {first_cause(error)}")
