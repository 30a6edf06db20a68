"""Runs a command in the project's locked environment, given only Python and pip.

It uses the standard library alone, and syntax that an old Python can still read and refuse.
"""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".tools"
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = "Scripts" if os.name == "nt" else "bin"
OLDEST_PYTHON = (3, 11)
UV_REQUIREMENT = "uv>=0.8"
# Their wheels for Linux need glibc, which Alpine lacks. A dependency's marker cannot say that.
NEED_GLIBC = ("numba", "llvmlite", "pyrage")


def launch(arguments, *, with_test_tools, folder=ROOT):
    """Installs what the lock file names, then becomes `python ARGUMENTS` in that folder."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Fairtable needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    if data_dir := os.environ.get("FAIRTABLE_DATA_DIR", "").strip():
        os.environ["FAIRTABLE_DATA_DIR"] = str(Path(data_dir).expanduser().resolve())
    os.chdir(ROOT)
    install(with_test_tools=with_test_tools)
    os.chdir(folder)
    become([shutil.which("python", path=ENVIRONMENT / PROGRAMS), *arguments])


def install(*, with_test_tools):
    # --inexact, so that running the site does not uninstall the test tools.
    command = [find_uv(), "sync", "--frozen", "--inexact", "--python", sys.executable]
    if not with_test_tools:
        command.append("--no-dev")
    if lacks_glibc():
        command += [f"--no-install-package={name}" for name in NEED_GLIBC]
    if subprocess.call(command, env=uv_environment()):
        sys.exit("The dependencies could not be installed. The reason is above.")


def lacks_glibc():
    return sys.platform == "linux" and "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or "")


def uv_environment():
    environment = dict(os.environ, UV_PROJECT_ENVIRONMENT=str(ENVIRONMENT))
    environment.pop("VIRTUAL_ENV", None)
    # Behind a custom certificate authority, uv should trust whatever pip was told to.
    for name in ("PIP_CERT", "REQUESTS_CA_BUNDLE"):
        if environment.get(name):
            environment.setdefault("SSL_CERT_FILE", environment[name])
    return environment


def find_uv():
    return shutil.which("uv") or fetched_uv() or fetch_uv()


def fetched_uv():
    return shutil.which("uv", path=TOOLS / "bin") or shutil.which("uv", path=TOOLS / "Scripts")


def fetch_uv():
    """With --target, pip needs no virtual environment and leaves a managed Python alone."""
    print(f"Fetching uv into {TOOLS}", file=sys.stderr, flush=True)
    environment = dict(os.environ, PIP_USER="0", PIP_REQUIRE_VIRTUALENV="0")
    environment["PIP_ROOT_USER_ACTION"] = "ignore"
    if environment.get("SSL_CERT_FILE"):
        environment.setdefault("PIP_CERT", environment["SSL_CERT_FILE"])
    options = ["--quiet", "--disable-pip-version-check", "--upgrade", "--only-binary", ":all:"]
    command = [sys.executable, "-m", "pip", "install", *options, "--target", TOOLS, UV_REQUIREMENT]
    if subprocess.call(command, env=environment) or not fetched_uv():
        sys.exit("pip could not fetch uv. Install uv yourself, then run this again.")
    return fetched_uv()


def become(command):
    """Replaces this process, so that signals and the exit status are the command's own."""
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process, but it sends Ctrl+C to the child as well.
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(child.wait())
