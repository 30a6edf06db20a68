"""Installs the project away from the checkout, and checks that it serves the site and each game."""

import argparse
import json
import os
import random
import re
import socket
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from launch import PROGRAMS, ROOT, find_uv, uv_environment

START_SECONDS = 120
OPEN_TO_ALL = ["setaccess", "public", "--sign-up", "open"]
SIGNING_UP = {"fr": "Prenez une chaise", "de": "Setz dich dazu"}
SEATS = {"reversi": 2, "backgammon": 2, "werewolf": 6}
MOVES_OF_EACH_GAME = 12
HANDSHAKE = (
    b"GET /ws/site/ HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
EMPTY_MESSAGE = b"\x81\x82\0\0\0\0{}"  # a text frame, masked with zeros


def uv(*arguments):
    subprocess.run([find_uv(), "--quiet", *arguments], cwd=ROOT, env=uv_environment(), check=True)


def install_wheel(folder, *, oldest, from_git=False):
    """With only what the wheel asks for: the locked versions, or the oldest that it allows."""
    environment, versions = folder / "environment", folder / "versions.txt"
    if from_git:  # the last commit, without what is not committed
        project = f"git+{ROOT.as_uri()}"
    else:
        uv("build", "--wheel", "--python", sys.executable, "--out-dir", folder)
        (project,) = folder.glob("*.whl")
    if oldest:
        choice = ["--resolution", "lowest-direct", "--python", sys.executable]
        uv("pip", "compile", "pyproject.toml", *choice, "--output-file", versions)
    else:
        uv("export", "--frozen", "--no-hashes", "--no-emit-project", "--output-file", versions)
    uv("venv", "--python", sys.executable, environment)
    uv("pip", "install", "--python", environment, "--constraint", versions, project)
    return environment / PROGRAMS / "fairtable"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def fetch(url, language="en", token=None, body=None):
    headers = {"Accept-Language": language, "Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    request = Request(url, None if body is None else json.dumps(body).encode(), headers)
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


def check_pages(site, tables):
    pages = "".join(fetch(site + path) for path in ["/", *tables])
    for language, words in SIGNING_UP.items():
        if words not in fetch(f"{site}/accounts/signup/", language):
            sys.exit(f"The installed site does not speak the language {language}.")
    files = set(re.findall(r'(?:href|src)="(/static/[^"#]+\.(?:css|js|svg))', pages))
    if not files:
        sys.exit("The installed site's pages name no static file.")
    for path in files:
        fetch(site + path)
    print(f"It serves a page in each language, each game's table, and {len(files)} static files.")


def play(site, game, tokens):
    """Random moves, until the game ends or enough are made. Returns the table's address."""

    def call(token, path, body=None):
        return json.loads(fetch(f"{site}/api/tables{path}", token=token, body=body))

    host, *others = tokens = tokens[: SEATS.get(game, 4)]
    table = call(host, "", {"game": game, "seats": len(tokens)})["id"]
    for token in others:
        call(token, f"/{table}/join", {})
    call(host, f"/{table}/start", {})
    for _move in range(MOVES_OF_EACH_GAME):
        views = ((token, call(token, f"/{table}?moves=1")) for token in tokens)
        token, view = next((t, v) for t, v in views if v["moves"] and not v.get("may_move"))
        move = {"version": view["version"], "move": random.choice(view["moves"])}
        if call(token, f"/{table}/moves", move)["state"] != "playing":
            break
    print(f"It plays {game}.")
    return f"/tables/{table}/"


def check_api_and_socket(port):
    if "/api/tables" not in fetch(f"http://127.0.0.1:{port}/api/openapi.json"):
        sys.exit("The installed site does not describe its API.")
    with socket.create_connection(("127.0.0.1", port), timeout=30) as connection:
        answers = connection.makefile("rb")
        connection.sendall(HANDSHAKE)
        if b" 101 " not in answers.readline():
            sys.exit("The installed site does not open a socket.")
        while answers.readline().strip():
            pass
        connection.sendall(EMPTY_MESSAGE)
        if b"refused" not in answers.read1():
            sys.exit("The installed site does not answer on a socket.")
    print("It describes its API, and answers on a socket.")


def clean_environment():
    own = ("FAIRTABLE_", "DATABASE_URL", "REDIS_URL", "PYTHONPATH", "DJANGO_")
    return {name: value for name, value in os.environ.items() if not name.startswith(own)}


def check_serving(command, folder):
    port = free_port()
    site = f"http://127.0.0.1:{port}"
    # With no program to be found, it cannot lean on Node or gettext.
    where = {"cwd": folder, "env": {**clean_environment(), "PATH": folder}, "text": True}
    subprocess.check_call([command, *OPEN_TO_ALL], **where)
    names = [f"player{number}" for number in range(max(SEATS.values()))]
    added = subprocess.check_output([command, "adduser", *names, "--token"], **where)
    tokens = [json.loads(line)["token"] for line in added.splitlines()]
    server = subprocess.Popen([command, "serve", "--port", str(port)], **where)
    try:
        wait_until_healthy(server, site)
        games = {game["key"] for game in json.loads(fetch(f"{site}/api/games"))}
        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        if missing := project["entry-points"]["fairtable.games"].keys() - games:
            sys.exit(f"The installed site lacks the games {missing}.")
        check_pages(site, [play(site, game, tokens) for game in sorted(games)])
        check_api_and_socket(port)
    finally:
        server.terminate()
        server.wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oldest", action="store_true", help="use the declared lower bounds")
    parser.add_argument("--git", action="store_true", help="install from a git URL, not a wheel")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="fairtable-wheel-") as scratch:
        installed = install_wheel(Path(scratch), oldest=options.oldest, from_git=options.git)
        check_serving(installed, scratch)
