import re

from django.core.management import BaseCommand, CommandError

from accounts.models import Member
from accounts.queries import account_named


def member_argument(name: str) -> Member:
    member = account_named(name)
    if member is None or member.deleted_at:
        raise CommandError(f"No member is named {name!r}.")
    return member


class CommandTakingNames(BaseCommand):
    """Reads `-bob` as a name, where argparse would take it for an option."""

    requires_system_checks = []

    def run_from_argv(self, argv: list[str]) -> None:
        usage = self.create_parser(*argv[:2]).format_usage()
        options = {"--help", "--verbosity", *re.findall(r"-[\w-]+", usage)}
        # A leading space stops argparse from seeing an option. Names are stripped later.
        words = [f" {word}" if _is_name(word, options) else word for word in argv[2:]]
        super().run_from_argv([*argv[:2], *words])


def _is_name(word: str, options: set[str]) -> bool:
    if not word.startswith("-") or {word, f"-{word}"} & options or re.fullmatch(r"-v?\d?", word):
        return False
    # A mistyped option, such as --tokn, must not become a new member.
    return not word.startswith("--") or account_named(word) is not None
