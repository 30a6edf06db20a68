"""Writes `fixture/` with the release's own code: `python -m tests.release.make_fixture`.

It needs the release's commit in this clone. No member has a password, a token or a session, and
the backup has a placeholder where a site's secret key would be.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.release import FIXTURE, RELEASE

NOT_A_KEY = "a-placeholder-for-the-secret-key-of-a-sample-site"


def main():
    with tempfile.TemporaryDirectory() as scratch:
        checkout, data = Path(scratch, "release"), Path(scratch, "data")
        checkout.mkdir()
        data.mkdir()
        files = subprocess.check_output(["git", "archive", RELEASE])
        subprocess.run(["tar", "-x"], input=files, cwd=checkout, check=True)
        (data / "secret-key").write_text(NOT_A_KEY)
        package = checkout / "tests/release"
        shutil.copytree(FIXTURE.parent, package, ignore=shutil.ignore_patterns(FIXTURE.name))
        environment = {
            "PATH": os.environ["PATH"],
            "PYTHONPATH": os.pathsep.join([str(checkout), str(checkout / "platform")]),
            "FAIRTABLE_DATA_DIR": str(data),
        }
        script = "from tests.release.sample_site import record; record()"
        command = [sys.executable, "manage.py", "shell", "-v", "0", "-c", script]
        subprocess.run(command, cwd=checkout, env=environment, check=True)
        shutil.rmtree(FIXTURE, ignore_errors=True)
        shutil.copytree(package / FIXTURE.name, FIXTURE)


if __name__ == "__main__":
    main()
