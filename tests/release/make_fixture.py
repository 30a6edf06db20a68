"""Adds to `fixture/` with a release's own code: `python -m tests.release.make_fixture COMMIT`.

It needs that commit in this clone, and `sample_site.py` written in its names. No member has a
password, a token or a session, and the site's secret key is a placeholder.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.release import FIXTURE

NOT_A_KEY = "a-placeholder-for-the-secret-key-of-a-sample-site"


def main(commit):
    with tempfile.TemporaryDirectory() as scratch:
        checkout, data = Path(scratch, "release"), Path(scratch, "data")
        checkout.mkdir()
        data.mkdir()
        files = subprocess.check_output(["git", "archive", commit])
        subprocess.run(["tar", "-x"], input=files, cwd=checkout, check=True)
        (data / "secret-key").write_text(NOT_A_KEY)
        package = checkout / "tests/release"
        shutil.rmtree(package)
        shutil.copytree(FIXTURE.parent, package, ignore=shutil.ignore_patterns(FIXTURE.name))
        environment = {
            "PATH": os.environ["PATH"],
            "PYTHONPATH": os.pathsep.join([str(checkout), str(checkout / "platform")]),
            "FAIRTABLE_DATA_DIR": str(data),
        }
        script = "from tests.release.sample_site import record; record()"
        command = [sys.executable, "manage.py", "shell", "-v", "0", "-c", script]
        subprocess.run(command, cwd=checkout, env=environment, check=True)
        shutil.rmtree(FIXTURE / commit, ignore_errors=True)
        shutil.move(package / FIXTURE.name / "interface.json", FIXTURE / "interface.json")
        shutil.copytree(package / FIXTURE.name, FIXTURE / commit)
        command = [sys.executable, "manage.py", "newgame", "matches", Path(scratch, "game")]
        subprocess.run(command, cwd=checkout, env=environment, check=True)
        shutil.make_archive(FIXTURE / commit / "newgame", "zip", Path(scratch, "game"))


if __name__ == "__main__":
    main(*sys.argv[1:])
