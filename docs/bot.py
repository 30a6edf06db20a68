"""Plays one game against computer players: python bot.py SITE TOKEN GAME"""

import json
import random
import sys

import httpx
from websockets.sync.client import connect

site, token, game = sys.argv[1:]
headers = {"Authorization": f"Bearer {token}"}
seats = {"reversi": 2, "backgammon": 2, "werewolf": 8}.get(game, 4)

with httpx.Client(base_url=f"{site}/api", headers=headers) as api:
    wanted = {"game": game, "seats": seats, "speed": "fast"}
    table = api.post("/tables", json=wanted).raise_for_status().json()["id"]
    for step in ["bots"] * (seats - 1) + ["start"]:
        api.post(f"/tables/{table}/{step}").raise_for_status()

address = f"{site.replace('http', 'ws', 1)}/ws/tables/{table}/?moves=1"
with connect(address, additional_headers=headers) as socket:
    sent_at = None
    for text in socket:
        view = json.loads(text)
        if view["type"] == "refused" and view["code"] not in ("stale", "game_over"):
            sys.exit(view["message"])
        if view.get("state") in ("finished", "abandoned"):
            print(f"Seat {view['you']} at {site}/tables/{table}/: {view['result']}")
            break
        owes_a_move = view.get("moves") and not view.get("may_move")
        if owes_a_move and view["version"] != sent_at:  # a view may come twice
            sent_at, move = view["version"], random.choice(view["moves"])
            socket.send(json.dumps({"type": "move", "version": sent_at, "move": move}))
