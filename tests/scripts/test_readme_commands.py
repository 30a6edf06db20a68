"""The commands run for real in a scratch checkout, where uv is a stand-in that installs nothing."""

import json
import os
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
needs_posix = pytest.mark.skipif(os.name == "nt", reason="the stand-in for uv is a shell script")


@pytest.fixture
def checkout(tmp_path):
    shutil.copytree(SCRIPTS, tmp_path / "scripts")
    (tmp_path / ".venv/bin").mkdir(parents=True)
    (tmp_path / ".venv/bin/python").symlink_to(sys.executable)
    (tmp_path / "manage.py").write_text(
        "import json, os, sys; print(json.dumps([os.getpid(), sys.argv[1:]])); sys.exit(7)"
    )
    return tmp_path


def run_site(checkout, *arguments, uv):
    stand_in = checkout / ".tools/bin/uv"
    stand_in.parent.mkdir(parents=True)
    stand_in.write_text(f"#!/bin/sh\n{uv}\n")
    stand_in.chmod(0o755)
    process = subprocess.Popen(
        [sys.executable, checkout / "scripts/run.py", *arguments],
        env={"PATH": str(checkout / "nothing")},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    return process, *process.communicate()


@needs_posix
def test_the_server_takes_over_the_process_so_signals_reach_it(checkout):
    process, out, errors = run_site(checkout, "--port", "9", uv='echo "$@" >&2')
    assert json.loads(out) == [process.pid, ["serve", "--port", "9"]]
    assert process.returncode == 7
    assert "sync --frozen" in errors


@needs_posix
def test_a_failed_install_stops_the_start(checkout):
    process, out, errors = run_site(checkout, uv="exit 2")
    assert (process.returncode, out) == (1, "")
    assert "could not be installed" in errors


def test_a_private_index_in_the_lock_file_is_noticed(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    public = {"registry": "https://pypi.org/simple"}
    packages = [
        {"source": {"editable": "."}},
        {"source": public, "wheels": [{"url": "https://files.pythonhosted.org/a.whl"}]},
        {"source": public, "sdist": {"url": "https://mirror.example/a.tar.gz"}},
        {"source": {"registry": "/home/north/wheels"}},
    ]
    found = import_module("check_lock").private_sources({"package": packages})
    assert found == {"mirror.example", "/home/north/wheels"}
