"""Describes what a program can rely on. It runs on the release and on today's code alike."""

import re

from django.core.management import get_commands, load_command_class

from tests.support.routes import routes

OWN_PACKAGES = ("accounts", "fairtable", "games", "reputation")


def contract_names(root):
    """The names in `games` that the docs give, or that a game made by `newgame` imports."""
    docs = [root / "docs/adding-a-game.md", root / "docs/game-reference.md"]
    names = set()
    for path in [*docs, *(root / "games/tools/scaffold").rglob("*.py.in")]:
        text = path.read_text(encoding="utf-8")
        names.update(re.findall(r"`(games(?:\.\w+)+)", text))
        for module, listed in re.findall(r"from (games[\w.]*) import (.+)", text):
            names.update(f"{module}.{name}" for name in listed.split(", "))
    return sorted(names)


def route_names(api):
    """A placeholder's name is no part of an address."""
    return sorted(
        f"{method} {re.sub(r'%[(][a-z_0-9]+[)]s', '*', route.pattern)}"
        for route in routes(api=api)
        for method in (route.methods if route.is_api else ["GET"])
    )


def api_bodies(api):
    """For each route that takes JSON, whether each of its fields is required."""
    schema, bodies = api.get_openapi_schema(), {}
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            if content := operation.get("requestBody", {}).get("content"):
                body = content["application/json"]["schema"]
                body = body.get("anyOf", [body])[0]
                body = schema["components"]["schemas"][body["$ref"].rpartition("/")[2]]
                bodies[f"{method.upper()} {re.sub('{.*?}', '*', path)}"] = {
                    field: field in body.get("required", ()) for field in body["properties"]
                }
    return bodies


def command_flags():
    """For each command, whether each of its flags is required. Its other arguments are numbered."""
    commands = {}
    for name, app in sorted(get_commands().items()):
        if app.startswith(OWN_PACKAGES):
            actions = load_command_class(app, name).create_parser("fairtable", name)._actions
            by_position = [action for action in actions if not action.option_strings]
            commands[name] = {
                f"argument {number}": action.required
                for number, action in enumerate(by_position, 1)
            } | {flag: action.required for action in actions for flag in action.option_strings}
    return commands


def browser_exports(static):
    """What a game's browser code may import."""
    names = []
    for module in ("js/table/parts.js", "js/table/connection.js"):
        source = (static / module).read_text(encoding="utf-8")
        for listed, single in re.findall(r"export (?:\{(.*?)\}|[a-z ]+ (\w+))", source, re.S):
            names += [
                f"{module}:{each.split()[-1]}"
                for each in (listed or single).split(",")
                if each.strip()
            ]
    return sorted(names)
