"""The second promise: what each release stored opens whole, and its games go on.

The data folder is SQLite's. The backup is restored into the kind of database that the tests were
given, which first builds the release's tables there and then migrates them.
"""

import json
import re
import secrets
from contextlib import contextmanager
from hashlib import sha256
from urllib.parse import urlsplit
from zipfile import ZipFile

import psycopg
import pytest
from django.conf import settings
from django.urls import is_valid_path

from bench.services import site_environment
from games.tools import replay
from tests.hosting.shell import site_folder
from tests.release import FIXTURE, RELEASES, recorded
from tests.support.forking import Forked
from tests.support.services import eventually
from tests.support.site import Site, call, socket_to

FIRST = RELEASES[0]  # its backup is of a running site, and the others' of stopped ones
# What a migration rewrites or drops on purpose, as "table" or "table.column". Each needs a test
# of its own, which shows that what it meant is kept.
MIGRATED = {
    "accounts_member.club_until",
    "chat_mute",
    "lobby_queue",  # its rows were only locked
    "matches_table.from_play_now",
    "reputation_avoidance",
}
# What a restore changes in a game with secrets or dice, when the site was running.
UNRATED = {"rated", "free_to_leave", "timing", "revision", "log_length", "latest_lines", "deadline"}
METRICS_TOKEN = "only-for-this-test"
MAKE_TOKENS = """
import json, pathlib
from django.core.management import call_command
from django.test import Client
from accounts.actions import create_token
from accounts.models import Member
from fairtable.hosting import startup
from fairtable.hosting.backup import rows
startup.migrate()
rows.LEFT_OUT.clear()
call_command("backup", {folder!r} + "/upgraded.zip")
joined = Member.objects.filter(has_joined=True)
tokens = {{each.name: create_token(each, "tests") for each in joined}}
browser = Client()
browser.force_login(joined.get(name="sample_member"))
pathlib.Path({folder!r}, "session").write_text(browser.session.session_key)
pathlib.Path({folder!r}, "tokens.json").write_text(json.dumps(tokens))
"""


class UpgradedSite(Site):
    def __init__(self, folder, database_url, release, *, thinks=False):
        super().__init__(folder)
        self.folder, self.release = folder, release
        self.recorded = recorded(f"{release}/site")
        self.tables, self.unrated = self.recorded["tables"], set()
        self.environment = site_environment(
            folder,
            DJANGO_SETTINGS_MODULE="tests.release.served_settings",
            DATABASE_URL=database_url,
            FAIRTABLE_BACKUPS_KEPT="0",
            FAIRTABLE_COMPUTER_PAUSE_MS="0",
            FAIRTABLE_METRICS_TOKEN=METRICS_TOKEN,
            FAIRTABLE_THINKING_PROCESSES=str(int(thinks)),
        )

    def command(self, *arguments):
        self.log.touch()
        process = Forked(arguments, self.environment, self.log)
        process.wait()
        assert process.poll() == 0, self.log.read_text()

    def migrate(self):
        self.command("shell", "-c", MAKE_TOKENS.format(folder=str(self.folder)))
        self.tokens = json.loads((self.folder / "tokens.json").read_text())

    def get(self, path, name=None):
        answer = call(self, "GET", path, self.tokens.get(name))
        assert answer.status_code == 200, path
        return answer

    def page(self, path):
        """As sample_member sees it."""
        cookie = f"sessionid={(self.folder / 'session').read_text()}"
        answer = call(self, "GET", path, headers={"Cookie": cookie})
        assert answer.status_code == 200, path

    def view(self, table, name=None):
        return self.get(f"/api/tables/{self.tables[table]}?moves=1", name).json()

    def seat_socket(self, table, name):
        path = f"/ws/tables/{self.tables[table]}/?moves=1"
        self.sockets.append(socket_to(self, path, self.tokens.get(name)))
        return self.sockets[-1]

    def play_on(self, table, moves, watched_by=None):
        """Each person makes their first legal move. Returns the last view."""
        watcher = self.seat_socket(table, watched_by)
        view = watcher.until()
        goal = view["version"] + moves
        while view["state"] == "playing" and view["version"] < goal:
            for seat in view["seats"]:
                if seat["name"] in self.tokens and seat["status"] in ("to_move", "unaware"):
                    socket = self.seat_socket(table, seat["name"])
                    own = socket.until()
                    socket.send("move", version=own["version"], move=own["moves"][0])
                    break
            view = watcher.until(check=lambda new, old=view: new["version"] > old["version"])
        return view


@contextmanager
def empty_database():
    """Its URL, which is empty for SQLite in the data folder."""
    if not settings.DATABASE_URL:
        yield ""
        return
    name = f"test_fairtable_release_{secrets.token_hex(4)}"
    with psycopg.connect(settings.DATABASE_URL, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(settings.DATABASE_URL)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["data folder", pytest.param("backup", marks=pytest.mark.database)])
def upgraded(request, release):
    """A search takes seconds to load, so only one site makes the review that has waited."""
    with site_folder() as folder, empty_database() as database_url:
        if request.param == "backup":
            site = UpgradedSite(folder, database_url, release)
            site.command("restore", str(FIXTURE / release / "backup.zip"))
            if release == FIRST:
                site.unrated = {
                    row["id"]
                    for row in rows_in(FIXTURE / release / "backup.zip")["matches_table"]
                    if row["state"] == "playing" and row["game"] != "reversi"
                }
        else:
            site = UpgradedSite(folder, "", release, thinks=release != FIRST)
            with ZipFile(FIXTURE / release / "data.zip") as file:
                file.extractall(folder / "data")
        site.migrate()
        site.start()
        yield site
        site.kill()
        assert "Traceback" not in site.output, site.output


def rows_in(backup):
    def plain(value):  # the databases spell JSON differently
        return json.loads(value) if isinstance(value, str) and value[:1] in ("{", "[") else value

    with ZipFile(backup) as file:
        return {
            table: [
                dict(zip(entry["columns"], map(plain, json.loads(line)), strict=True))
                for line in file.open(f"tables/{table}.jsonl")
            ]
            for table, entry in json.loads(file.read("manifest.json"))["tables"].items()
        }


def differences(old, new, place="", may_differ=lambda key: False):
    """Where `new` no longer says what `old` said. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key not in new:
                yield f"{place}.{key} is gone"
            elif not may_differ(key):
                yield from differences(value, new[key], f"{place}.{key}", may_differ)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{place}[{index}]", may_differ)
    elif old != new:
        yield f"{place} was {old!r}, and is {new!r}"


def follows_the_moment(key):
    """Whether a field of the API depends on the time, who is connected or the site's wording."""
    changing = {"presence", "online", "available", "status", "text", "log", "log_length"}
    return key in changing or key.endswith("_ms")


def check_rows_and_pictures(site):
    today = rows_in(site.folder / "upgraded.zip")
    for table, rows in rows_in(FIXTURE / site.release / "backup.zip").items():
        for row in () if table in MIGRATED else rows:
            kept = {key: value for key, value in row.items() if f"{table}.{key}" not in MIGRATED}
            if table == "matches_table" and row["id"] in site.unrated:
                kept = {key: kept[key] for key in kept.keys() - UNRATED} | {"rated": False}
            candidates = [new for new in today[table] if new.get("id") == row.get("id")]
            if not any(kept.items() <= new.items() for new in candidates):
                changes = [list(differences(kept, new, table)) for new in candidates]
                assert min(changes, key=len, default=[f"{table} lost {row}"]) == []
    links = {urlsplit(row["url"]).path for row in today["notifications_notification"]}
    assert [link for link in links if not is_valid_path(link)] == []
    members = {row["name"]: row for row in today["accounts_member"]}
    blocks = {(row["member_id"], row["blocked_id"]) for row in today["blocks_block"]}
    for pair in (("sample_member", "spinner_sample"), ("pawn_sample", "joker_sample")):
        assert tuple(members[name]["id"] for name in pair) in blocks  # once muted, and avoided
    assert site.release == FIRST or not members["invited_sample"]["has_joined"]
    origins = {row["id"]: row["origin"] for row in today["matches_table"]}
    expected = {"waiting": "lobby", "play now": "play_now", "rematch": "rematch"}
    for name in expected.keys() & site.tables.keys():  # later releases have no "play now"
        assert origins[site.tables[name]] == expected[name]
    with ZipFile(FIXTURE / site.release / "backup.zip") as file:
        (picture,) = [name for name in file.namelist() if name.startswith("uploads/")]
        assert (site.folder / "data" / picture).read_bytes() == file.read(picture)


def check_answers(site):
    for name, path, old in site.recorded["answers"]:
        if path.startswith("/api/players/") and old["name"] not in site.tokens:
            name = "sample_owner"  # who alone sees someone who has not joined
        new = site.get(path, name).json()
        if isinstance(old, list):  # a log grows, and so may the list of games
            new = new[: len(old)]
        elif path.endswith("/review"):  # its row is as it was, but the estimate is worked out anew
            old, new = ([len(each["chances"]), each["chances"][-1]] for each in (old, new))
        elif old.get("id") == site.tables["computer to move"]:  # which it is doing by now
            old = {key: old[key] for key in ("state", "you", "rated", "clock", "seed_hash")}
        elif old.get("id") == site.tables["paused"]:  # a game with one person has no clocks
            old = {key: old[key] for key in old.keys() - {"clock", "free_to_leave"}}
        if isinstance(old, dict) and old.get("id") in site.unrated:
            old = {key: old[key] for key in old.keys() - UNRATED} | {"rated": False}
        assert list(differences(old, new, path, follows_the_moment)) == []
    for path in FIXTURE.glob(f"{site.release}/records/*"):
        for old in map(json.loads, path.read_text().splitlines()):
            assert list(differences(old, site.get(f"/api/tables/{old['id']}/record").json())) == []
            site.get(f"/tables/{old['id']}/result/")
    metrics = call(site, "GET", "/metrics", METRICS_TOKEN).text
    assert [n for n in recorded("interface")["metrics"] if f"fairtable_{n}" not in metrics] == []


def check_that_games_go_on(site):
    assert site.play_on("computer to move", 8)["state"] == "playing"

    seats = site.play_on("zombie", 8)["seats"]
    assert [seat["name"] for seat in seats if seat["status"] == "zombie"] == ["marble_sample"]

    socket = site.seat_socket("paused", "domino_sample")
    assert socket.until()["paused"]
    socket.send("resume")
    socket.until(paused=False)
    assert site.play_on("paused", 3)["state"] == "playing"

    def figures():
        return site.get("/api/players/knight_sample").json()["games"]["reversi"]

    before = figures()
    assert site.play_on("nearly over", 10)["state"] == "finished"
    assert figures()["played"] == before["played"] + 1

    start = f"/api/tables/{site.tables['waiting']}/start"
    assert call(site, "POST", start, site.tokens["sample_member"]).status_code == 200
    assert site.view("waiting", "sample_member")["state"] == "playing"


def check_that_club_life_goes_on(site):
    assert site.play_on("match", 8)["game"]["match_to"] == 5
    assert site.play_on("turn-based", 3, "sample_member")["state"] == "playing"

    assert site.get("/api/me/holiday", "counter_sample").json()["until"]
    site.play_on("holiday", 2, "sample_member")  # a move ends it
    assert site.get("/api/me/holiday", "counter_sample").json()["until"] is None

    def league():
        listed = site.get("/api/tournaments").json()
        (running,) = [each["id"] for each in listed if each["format"] == "league"]
        return site.get(f"/api/tournaments/{running}").json()

    seated = league()["rounds"]
    for table in seated[-1]["tables"]:
        site.tables["league"] = table["id"]
        socket = site.seat_socket("league", site.view("league")["seats"][0]["name"])
        socket.until()
        socket.send("concede")
        socket.until(state="finished")
    eventually(lambda: len(league()["rounds"]) == len(seated) + 1)

    for path in ("/", "/messages/", "/notifications/", "/tournaments/"):
        site.page(path)
    for _name, path, _answer in site.recorded["answers"]:
        if path.startswith("/api/tournaments/"):
            site.page(f"{path.removeprefix('/api')}/")
    site.page(f"/tables/{site.tables['reviewed']}/replay/")
    review = f"/api/tables/{site.tables['review waits']}/review"
    assert call(site, "GET", review).status_code in (200, 202)
    # Its job has waited since the release. It is taken up, though it may wait for the compiler.
    eventually(lambda: longest_wait_of_a_job(site) < 600, 120)


def longest_wait_of_a_job(site):
    metrics = call(site, "GET", "/metrics", METRICS_TOKEN).text
    return float(re.search(r"^fairtable_jobs_late_seconds (\S+)", metrics, re.M)[1])


def check_that_nothing_waiting_was_given_up(site):
    assert "fairtable_jobs_failing 0" in call(site, "GET", "/metrics", METRICS_TOKEN).text


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES)
def test_a_site_of_a_release_opens_whole_and_its_games_go_on(upgraded, release):
    check_rows_and_pictures(upgraded)
    check_answers(upgraded)
    check_that_games_go_on(upgraded)
    if release != FIRST:
        check_that_club_life_goes_on(upgraded)
    check_that_nothing_waiting_was_given_up(upgraded)


@pytest.mark.parametrize(
    ("release", "game"),
    [(release, game) for release in RELEASES for game in recorded(f"{release}/site")["replays"]],
)
def test_records_downloaded_from_a_release_replay_to_the_same_scores(release, game, capsys):
    assert replay.main([game, str(FIXTURE / release / f"records/{game}.jsonl")]) == 0
    printed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert printed
    assert list(differences(recorded(f"{release}/site")["replays"][game], printed)) == []


def test_a_token_stored_as_the_release_stored_it_still_works(client, new_game):
    """The fixture holds none, so this one is made here."""
    game, token = new_game(2), f"ft_{secrets.token_urlsafe(32)}"
    game.players[1].tokens.create(label="bot", digest=sha256(token.encode()).hexdigest())
    answer = client.get(f"/api/tables/{game.id}", headers={"Authorization": f"Bearer {token}"})
    assert answer.json()["you"] == 1
