"""Fills a site and records it. It uses today's names, so that the next release has its own."""

import json
import re
import subprocess
import sys
from datetime import timedelta
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import time_machine
from django.conf import settings
from django.db import connection
from django.test import Client

from accounts.actions import change, change_site, create_member, open_to_all, set_avatar
from accounts.models import Member, Token
from fairtable.club import invitations
from fairtable.demo import playing, talk
from fairtable.demo.cast import create_cast
from fairtable.demo.furnishing import begin_slow_games
from fairtable.demo.playing import going_back, play_evenings
from fairtable.demo.talk import stir_up_trouble
from fairtable.demo.tournaments import hold_tournaments
from fairtable.hosting import startup
from fairtable.hosting.backup import making
from fairtable.lobby import actions as lobby
from fairtable.lobby.actions.blocking import block
from fairtable.moderation.actions.sanctioning import ban
from fairtable.play import actions as play
from fairtable.play.moving import uptime
from fairtable.play.sockets.consumers import TableSocket
from fairtable.presence.consumers import SiteSocket
from fairtable.reviews.actions import ask_for_review
from fairtable.tables.models import Table
from fairtable.talk.conversations.models import Message
from fairtable.tournaments.models import Tournament
from fairtable.wiring.api import api
from reputation.actions import unseal_due_thumbs
from tests.accounts.people import upload_of
from tests.release import FIXTURE, STOPPED_AT, interface
from tests.support.games import Game
from tests.support.jobs import run_jobs


def record():
    (FIXTURE / "records").mkdir(parents=True)
    startup.migrate()
    with time_machine.travel(STOPPED_AT, tick=False) as traveller:
        tables = _fill_site()
        _write("site", {"tables": tables, "answers": _answers(tables), "replays": _records()})
        assert not Token.objects.exists()
        assert not any(member.has_usable_password() for member in Member.objects.all())
        traveller.shift(timedelta(seconds=30))  # so that the backup is of a stopped site
        making.make(FIXTURE / "backup.zip")
    _pack_data_folder()
    _write("interface", _interface())


def _fill_site():
    open_to_all()  # some answers are recorded for a visitor
    with going_back(days=10):
        cast = create_cast(password=None)
    Member.objects.update(last_login=STOPPED_AT)
    change_site(name="Sample club", welcome="Bienvenue à tous ♥")
    talk.make_friends(cast)
    play_evenings(cast, 2)
    with going_back(hours=4) as past:
        talk.post_bugs(past, cast)
        stir_up_trouble(past, cast)
        talk.chat_in_the_lobby(past, cast)
        talk.write_to_the_member(past, cast)
        talk.tell_the_club(cast)
    hold_tournaments(cast)
    begin_slow_games(cast)
    unseal_due_thumbs()
    set_avatar(cast.member, upload_of())
    block(cast.member, cast["spinner"])
    block(cast["pawn"], cast["joker"])
    ban(cast["spinner"], "Insults in the lobby", 3)
    block(cast["token"], cast["spinner"])
    invited = create_member("invited_sample", email="invited@club.example", has_joined=False)
    change(invited, real_name="Invited Sample")
    invitations.sheet_for(Member.objects.filter(pk=invited.pk))
    reviewed, *_others, to_review = Table.objects.filter(game="reversi", state="finished")
    ask_for_review(None, reviewed)
    run_jobs()
    uptime.beat()

    rook, meeple, domino, marble = cast.regulars[:4]
    computer = _after(40, Game([rook, meeple], computer_players=1))
    while computer.snapshot.computer_to_move() is None:
        computer.move()
    zombie = _after(30, Game([rook, meeple, domino, marble], game="hearts"))
    play.leave(marble, zombie.id)
    paused = _after(10, Game([domino], computer_players=1, game="reversi"))
    while paused.snapshot.computer_to_move() is not None:
        paused.move()
    play.propose_pause(domino, paused.id)
    rated = _after(54, Game([cast["knight"], cast["pawn"]], game="reversi", speed="slow"))
    waiting = playing.gather([cast.member, rook], lobby.TableRequest("acquire", 4, private=True))
    played = Table.objects.filter(game="hearts", state="finished").get()
    match = _after(60, Game([cast["token"], marble], game="backgammon", options={"match_to": 5}))
    ask_for_review(None, to_review)  # its job waits, as do those of the last few events
    slow = Table.objects.filter(turn_seconds__isnull=False, state="playing")
    return {
        "match": match.id,
        "reviewed": reviewed.id,
        "review waits": to_review.id,
        "turn-based": slow.get(game="acquire").id,
        "holiday": slow.get(seats__member=cast["counter"]).id,
        "rematch": lobby.rematch(cast.member, played.id).id,
        "computer to move": computer.id,
        "zombie": zombie.id,
        "paused": paused.id,
        "nearly over": rated.id,
        "waiting": waiting.id,
    }


def _after(moves, game):
    while game.snapshot.version < moves:
        game.move()
    return game


def _get(path, member=None):
    client = Client(headers={"Host": "localhost"})
    if member:
        client.force_login(member)
    answer = client.get(path)
    assert answer.status_code == 200, path
    client.session.delete()
    return answer


def _answers(tables):
    """[who asked, the path, the API's answer]"""
    asked, joined = [(None, "/api/games")], Member.objects.exclude(last_login=None)
    asked += [(None, f"/api/players/{member.name}") for member in joined]
    asked += [(None, f"/api/tournaments/{each.id}") for each in Tournament.objects.all()]
    member, away = (Member.objects.get(name=n) for n in ("sample_member", "counter_sample"))
    asked += [(away, "/api/me/holiday"), (member, f"/api/tables/{tables['reviewed']}/review")]
    writers = Member.objects.filter(pk__in=Message.objects.values("sender")).exclude(pk=member.pk)
    asked += [(member, f"/api/messages/{writer.name}") for writer in writers]
    for table in Table.objects.all():
        first = table.seats.exclude(member=None).first().member
        asked.append((first, f"/api/tables/{table.id}?moves=1"))
        if table.id in tables.values():
            asked.append((first, f"/api/tables/{table.id}/log"))
    return [[member and member.name, path, _get(path, member).json()] for member, path in asked]


def _records():
    """Downloads each finished game's record. Returns what `replay` prints for them."""
    printed = {}
    for game in sorted({table.game for table in Table.objects.filter(state="finished")}):
        finished = Table.objects.filter(game=game, state="finished")
        path = FIXTURE / f"records/{game}.jsonl"
        path.write_bytes(
            b"".join(_get(f"/api/tables/{table.id}/record").content + b"\n" for table in finished)
        )
        lines = subprocess.check_output([sys.executable, "manage.py", "replay", game, path])
        printed[game] = [json.loads(line) for line in lines.splitlines()]
    return printed


def _pack_data_folder():
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")  # or deleted sessions would linger in free pages
    connection.close()
    with ZipFile(FIXTURE / "data.zip", "w", ZIP_DEFLATED) as file:
        for path in [settings.DATA_DIR / "fairtable.sqlite3", *settings.MEDIA_ROOT.rglob("*")]:
            file.write(path, path.relative_to(settings.DATA_DIR))


def _interface():
    browser_docs = Path("docs/game-browser-code.md").read_text()
    operating = Path("docs/operating.md").read_text().partition("## Metrics")[2]
    return {
        "contract": interface.contract_names(Path()),
        "routes": [route for route in interface.route_names(api) if _is_documented(route)],
        "bodies": interface.api_bodies(api),
        "commands": interface.command_flags(),
        "settings": re.findall(r"^\| `(\w+)` \|", Path("docs/settings.md").read_text(), re.M),
        "sockets": {
            "/ws/tables/%(table_id)s/": list(TableSocket.handlers),
            "/ws/site/": list(SiteSocket.handlers),
        },
        "metrics": re.findall(r"\w+", " ".join(re.findall(r"^\| (`.*?) \|", operating, re.M))),
        "browser": [
            name
            for name in interface.browser_exports(Path("static"))
            if re.search(f"`{name.partition(':')[2]}[`(]", browser_docs)
        ],
    }


def _is_documented(route):
    """The API's schema shows all of its routes. Of the rest, programs read files and not pages."""
    path = route.partition(" ")[2]
    quoted = "[` ]" + re.escape(path).replace(r"\*", "[A-Z]+") + "`"
    docs = Path("docs").glob("*.md")
    is_file = not path.endswith("/") and any(re.search(quoted, doc.read_text()) for doc in docs)
    return path.startswith("/api/") or is_file


def _write(name, parts):
    """One entry a line, so that the file can be searched and compared."""

    def lines(part):
        if isinstance(part, dict):
            entries = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in part.items()]
            return "{\n" + ",\n".join(entries) + "\n}"
        return "[\n" + ",\n".join(map(json.dumps, part)) + "\n]"

    text = ",\n".join(f'"{key}": {lines(part)}' for key, part in parts.items())
    (FIXTURE / f"{name}.json").write_text("{" + text + "}\n")
