import textwrap
from typing import Any

from django.core.management import BaseCommand

from fairtable.hosting.checks import examining, visiting
from fairtable.hosting.checks.examining import Level

INDENT = 22


class Command(BaseCommand):
    help = "Check the site, and say what to do about each fault. Exits 1 if there is one."

    def handle(self, *args: Any, **options: Any) -> None:
        findings = examining.findings(visiting.call_the_site())
        for finding in findings:
            heading = f"{finding.level.label:8}{finding.subject}".ljust(INDENT)
            text = textwrap.fill(
                finding.words,
                width=100,
                initial_indent=heading,
                subsequent_indent=" " * INDENT,
                break_long_words=False,
                break_on_hyphens=False,
            )
            self.stdout.write(text)
        if any(finding.level is Level.FAULT for finding in findings):
            raise SystemExit(1)
