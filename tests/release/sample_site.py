"""Fills a site and records it. This runs inside the release, so it uses the release's names."""

import json
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import time_machine
from django.conf import settings
from django.db import connection
from django.test import Client
from fairtable.api import api

from accounts.actions import change_site, set_avatar
from accounts.models import Member, Token
from fairtable import backup, preparation
from fairtable.celery import app
from fairtable.chat import actions as chat
from fairtable.demo import playing, talk
from fairtable.demo.cast import create_cast
from fairtable.demo.past import going_back, play_evenings
from fairtable.demo.trouble import stir_up_trouble
from fairtable.lobby import actions as lobby
from fairtable.matches.models import Table
from fairtable.moderation.actions import ban
from fairtable.play import actions as play
from fairtable.play import uptime
from fairtable.play.consumers import TableSocket
from fairtable.presence.consumers import SiteSocket
from reputation.actions import avoid, unseal_due_thumbs
from tests.accounts.people import upload_of
from tests.release import FIXTURE, STOPPED_AT, interface
from tests.support.games import Game

# The Python modules and names that the release's docs and pyproject.toml give.
DOCUMENTED = """
    accounts.api_access:api_open_to accounts.credentials:Credential
    accounts.credentials:member_for accounts.credentials:members_changed_since
    accounts.permissions:Audience accounts.permissions:open_to fairtable.cli:main
    fairtable.core.batching fairtable.core.database fairtable.core.live:publish
    fairtable.core.refused:Refused fairtable.core.templatetags.charts:Series
    fairtable.notifications.actions:notify fairtable.notifications.models:Kind.INVITATION
    fairtable.pages.help.figures fairtable.pages.help.topics fairtable.play.changes
    fairtable.play.consumers:TableSocket fairtable.play.express fairtable.play.finisher
    fairtable.play.referee fairtable.play.room:Room fairtable.play.sql fairtable.play.timing
    fairtable.ratings.actions:settle fairtable.ratings.formulas fairtable.ratings.models:Outcome
    fairtable.ratings.models:Rating fairtable.schedule fairtable.settings
    fairtable.settings.pages:LANGUAGES reputation.conduct reputation.rules
"""


def record():
    (FIXTURE / "records").mkdir(parents=True)
    preparation.migrate()
    with time_machine.travel(STOPPED_AT, tick=False):
        tables = _fill_site()
        _write("site", {"tables": tables, "answers": _answers(tables), "replays": _records()})
        assert not Token.objects.exists()
        assert not any(member.has_usable_password() for member in Member.objects.all())
        backup.make(FIXTURE / "backup.zip")
    _pack_data_folder()
    _write("interface", _interface())


def _fill_site():
    cast = create_cast(password=None)
    change_site(name="Sample club", welcome="Bienvenue à tous ♥")
    talk.make_friends(cast)
    play_evenings(cast, 1)
    with going_back(hours=4) as past:
        talk.post_bugs(past, cast)
        stir_up_trouble(past, cast)
        talk.chat_in_the_lobby(past, cast)
    unseal_due_thumbs()
    set_avatar(cast.member, upload_of())
    chat.mute(cast.member, cast["spinner"])
    avoid(cast["pawn"], cast["joker"])
    ban(cast["spinner"], "Insults in the lobby", 3)
    uptime.beat()

    rook, meeple, domino, marble = cast.regulars[:4]
    computer = _after(40, Game([rook, meeple], computer_players=1))
    while computer.round.computer_to_move() is None:
        computer.move()
    zombie = _after(30, Game([rook, meeple, domino, marble], game="hearts"))
    play.leave(marble, zombie.id)
    paused = _after(10, Game([domino], computer_players=1, game="reversi"))
    while paused.round.computer_to_move() is not None:
        paused.move()
    play.propose_pause(domino, paused.id)
    rated = _after(54, Game([cast["knight"], cast["pawn"]], game="reversi", speed="slow"))
    waiting = playing.gather([cast.member, rook], lobby.TableRequest("acquire", 4, private=True))
    played = Table.objects.filter(game="hearts", state="finished").get()
    return {
        "play now": lobby.play_now(cast["counter"], "hearts").id,
        "rematch": lobby.rematch(cast.member, played.id).id,
        "computer to move": computer.id,
        "zombie": zombie.id,
        "paused": paused.id,
        "nearly over": rated.id,
        "waiting": waiting.id,
    }


def _after(moves, game):
    while game.round.version < moves:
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
    asked = [(None, "/api/games")]
    asked += [(None, f"/api/players/{member.name}") for member in Member.objects.all()]
    for table in Table.objects.all():
        first = table.seats.exclude(member=None).first().member
        asked.append((first, f"/api/tables/{table.id}?moves=1"))
        if table.id in tables.values():
            asked.append((first, f"/api/tables/{table.id}/log"))
    return [[member and member.name, path, _get(path, member).json()] for member, path in asked]


def _records():
    """Downloads each finished game's record. Returns what `replay` prints for them."""
    printed = {}
    for game in ("acquire", "hearts", "reversi"):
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
    names = list(interface.games_names())
    names += [member for name in names for member in interface.members_of(name)]
    names += DOCUMENTED.split() + interface.members_of("accounts.permissions:Audience")
    operating = Path("docs/operating.md").read_text().partition("## Metrics")[2]
    return {
        "python": {name: interface.parameters(name) for name in names},
        "routes": interface.route_names(api),
        "bodies": interface.api_bodies(api),
        "commands": interface.command_flags(),
        "settings": re.findall(r"^\| `(\w+)` \|", Path("docs/settings.md").read_text(), re.M),
        "sockets": {
            "/ws/tables/%(table_id)s/": list(TableSocket.handlers),
            "/ws/site/": list(SiteSocket.handlers),
        },
        "scheduled": list(app.conf.beat_schedule),
        "metrics": re.findall(r"^\| `(\w+)`", operating, re.M),
        "tags": interface.template_tags(),
        "browser": interface.browser_exports(Path("static")),
    }


def _write(name, parts):
    """One entry a line, so that the file can be searched and compared."""

    def lines(part):
        if isinstance(part, dict):
            entries = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in part.items()]
            return "{\n" + ",\n".join(entries) + "\n}"
        return "[\n" + ",\n".join(map(json.dumps, part)) + "\n]"

    text = ",\n".join(f'"{key}": {lines(part)}' for key, part in parts.items())
    (FIXTURE / f"{name}.json").write_text("{" + text + "}\n")
