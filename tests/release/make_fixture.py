"""Adds to `fixture/` with a release's own code: `python -m tests.release.make_fixture COMMIT`.

It needs that commit in this clone, and runs the `sample_site.py` that the commit holds. No member
has a password, a token or a session, and the site's secret key is a placeholder.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.release import FIXTURE, RELEASES

NOT_A_KEY = "a-placeholder-for-the-secret-key-of-a-sample-site"
# These releases were recorded afterwards. The script in their names is in a later commit.
SCRIPT_IN = {"3c9d82b": "3d159f3b", "6e0e4ef": "f9dab23a"}


def unpack(folder, commit, *paths):
    files = subprocess.check_output(["git", "archive", commit, *paths])
    subprocess.run(["tar", "-x"], input=files, cwd=folder, check=True)


def main(commit):
    with tempfile.TemporaryDirectory() as scratch:
        checkout, data = Path(scratch, "release"), Path(scratch, "data")
        checkout.mkdir()
        data.mkdir()
        unpack(checkout, commit)
        unpack(checkout, SCRIPT_IN.get(commit, commit), "tests/release")
        written = checkout / "tests/release/fixture"
        shutil.rmtree(written)
        (data / "secret-key").write_text(NOT_A_KEY)
        environment = {
            "PATH": os.environ["PATH"],
            "PYTHONPATH": os.pathsep.join([str(checkout), str(checkout / "platform")]),
            "FAIRTABLE_DATA_DIR": str(data),
        }
        script = "from tests.release.sample_site import record; record()"
        command = [sys.executable, "manage.py", "shell", "-v", "0", "-c", script]
        subprocess.run(command, cwd=checkout, env=environment, check=True)
        shutil.rmtree(FIXTURE / commit, ignore_errors=True)
        shutil.copytree(written, FIXTURE / commit, ignore=shutil.ignore_patterns("interface.json"))
        if commit not in RELEASES[:-1]:  # only the latest one's docs are a promise
            shutil.copy(written / "interface.json", FIXTURE)
        if commit == RELEASES[0]:  # it had no `newgame`
            return
        command = [sys.executable, "manage.py", "newgame", "matches", Path(scratch, "game")]
        subprocess.run(command, cwd=checkout, env=environment, check=True)
        shutil.make_archive(FIXTURE / commit / "newgame", "zip", Path(scratch, "game"))


if __name__ == "__main__":
    main(*sys.argv[1:])
