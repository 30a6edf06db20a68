"""Stops a process of the site in the middle of a job or a seating, for the drill to kill it.

Both sides share a folder. A trap is a file with the name of the work that springs it.
"""

import os
import signal
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

SEATING = "seating"
CROWD = 40  # the seating of a smaller round springs no trap


@dataclass(frozen=True)
class Traps:
    folder: Path

    def lay(self, work: str, statements: int) -> None:
        """It springs after that many statements of the work, or as the work ends if sooner."""
        (self.folder / "laying").write_text(str(statements))
        (self.folder / "laying").rename(self.folder / f"trap {work}")

    def lift(self, work: str) -> None:
        (self.folder / f"trap {work}").unlink(missing_ok=True)

    def caught(self) -> int | None:
        """The id of the process that has stopped, once."""
        for note in self.folder.glob("caught *"):
            note.unlink()
            return int(note.name.split()[1])
        return None

    def jobs_not_done_again(self) -> list[str]:
        return [note.read_text() for note in self.folder.glob("interrupted *")]

    def watch_this_process(self) -> None:
        from fairtable.foundation.background import running
        from fairtable.tournaments.models import Place

        run, bulk_create = running._run, QuerySet.bulk_create

        def run_past_traps(job: Any, kind: Any) -> None:
            def work(**arguments: Any) -> None:
                note = self.folder / f"interrupted {job.pk}"
                if is_trapped := self._step_into(kind.name):
                    note.write_text(kind.name)
                try:
                    kind.work(**arguments)
                finally:
                    if is_trapped:
                        self._spring()
                note.unlink(missing_ok=True)

            run(job, replace(kind, work=work))

        def create_past_traps(rows: Any, objects: Any, *others: Any, **options: Any) -> Any:
            objects = list(objects)
            if rows.model is Place and len(objects) >= CROWD and self._step_into(SEATING):
                transaction.on_commit(self._spring)
            return bulk_create(rows, objects, *others, **options)

        running._run, QuerySet.bulk_create = run_past_traps, create_past_traps

    def _step_into(self, work: str) -> bool:
        try:
            own = (self.folder / f"trap {work}").rename(self.folder / "stepped into")
        except FileNotFoundError:
            return False
        last, numbers = int(own.read_text()), count(1)

        def counting(execute: Callable[..., Any], *statement: Any) -> Any:
            answer = execute(*statement)
            if next(numbers) == last:
                self._spring()
            return answer

        connection.execute_wrappers.append(counting)
        return True

    def _spring(self) -> None:
        (self.folder / f"caught {os.getpid()}").touch()
        os.kill(os.getpid(), signal.SIGSTOP)
        time.sleep(60)  # the signal may reach another thread first
