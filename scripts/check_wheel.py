"""Builds the wheel, installs it away from the checkout, and checks that it serves the site."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from launch import PROGRAMS, ROOT, find_uv, uv_environment

START_SECONDS = 120


def uv(*arguments):
    subprocess.run([find_uv(), "--quiet", *arguments], cwd=ROOT, env=uv_environment(), check=True)


def install_wheel(folder):
    """With the locked versions, but only of what the wheel itself asks for."""
    environment, versions = folder / "environment", folder / "versions.txt"
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", folder)
    uv("export", "--frozen", "--no-hashes", "--no-emit-project", "--output-file", versions)
    uv("venv", "--python", sys.executable, environment)
    uv("pip", "install", "--python", environment, "--constraint", versions, *folder.glob("*.whl"))
    return environment / PROGRAMS / "fairtable"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def fetch(url, language="en"):
    request = Request(url, headers={"Accept-Language": language})
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=30) as answer:
            return answer.read().decode()
    except OSError as error:
        error.add_note(f"While fetching {url}")
        raise


def wait_until_healthy(server, site):
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        try:
            return fetch(f"{site}/healthz")
        except OSError:
            time.sleep(0.3)
    sys.exit("The installed site never answered /healthz.")


def check_pages(site):
    pages = fetch(f"{site}/") + fetch(f"{site}/accounts/signup/", "fr")
    if "Prenez une chaise" not in pages:
        sys.exit("The installed site does not speak French.")
    files = set(re.findall(r'(?:href|src)="(/static/[^"#]+\.(?:css|js|svg))', pages))
    if not files:
        sys.exit("The installed site's pages name no static file.")
    for path in files:
        fetch(site + path)
    print(
        f"The wheel serves /healthz, a page in each language and their {len(files)} static files."
    )


def check_serving(command, folder):
    own = ("FAIRTABLE_", "DATABASE_URL", "REDIS_URL", "PYTHONPATH", "DJANGO_")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    port = free_port()
    server = subprocess.Popen([command, "serve", "--port", str(port)], cwd=folder, env=environment)
    try:
        wait_until_healthy(server, f"http://127.0.0.1:{port}")
        check_pages(f"http://127.0.0.1:{port}")
    finally:
        server.terminate()
        server.wait()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="fairtable-wheel-") as scratch:
        check_serving(install_wheel(Path(scratch)), scratch)
