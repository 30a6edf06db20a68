"""Describes what a program can rely on. It runs on the release and on today's code alike."""

import ast
import dataclasses
import inspect
import pkgutil
import re
from enum import Enum
from importlib import import_module
from pathlib import Path

from django.core.management import get_commands, load_command_class
from django.template import engines

import games
from tests.support.routes import routes

OWN_PACKAGES = ("accounts", "fairtable", "games", "reputation")


def games_names():
    """Each name that a module of `games` defines, or that one of its packages passes on."""
    modules = [each.name for each in pkgutil.walk_packages(games.__path__, "games.")]
    for module in map(import_module, modules):
        for node in ast.parse(Path(module.__file__).read_text(encoding="utf-8")).body:
            match node:
                case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                    names = [name]
                case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
                    names = [each.id for each in ast.walk(target) if isinstance(each, ast.Name)]
                case ast.ImportFrom(module=source) if hasattr(module, "__path__"):
                    names = [a.asname or a.name for a in node.names if source.startswith("games")]
                case _:
                    names = []
            yield from (f"{module.__name__}:{name}" for name in names if name[0] != "_")


def members_of(name):
    """The public methods, fields and constants of one of the project's classes."""
    owner = pkgutil.resolve_name(name)
    if not inspect.isclass(owner) or not owner.__module__.startswith(OWN_PACKAGES):
        return []
    return [f"{name}.{member}" for member in vars(owner) if member[0] != "_"]


def parameters(name):
    """[name, kind, whether it is optional] for each. None for what is not a function or class."""
    try:
        found = pkgutil.resolve_name(name)
    except AttributeError:
        owner, _, field = name.rpartition(".")
        if ":" in owner and field in _fields(pkgutil.resolve_name(owner)):
            return None
        raise
    if not (inspect.isroutine(found) or inspect.isclass(found) or hasattr(found, "__wrapped__")):
        return None
    if inspect.isclass(found) and issubclass(found, Enum):
        return None
    try:
        signature = inspect.signature(found)
    except ValueError:  # a subclass of a built-in type
        return None
    return [
        [each.name, each.kind.name, each.default is not each.empty or "VAR" in each.kind.name]
        for each in signature.parameters.values()
    ]


def _fields(owner):
    return [f.name for f in dataclasses.fields(owner)] if dataclasses.is_dataclass(owner) else []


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


def template_tags():
    return sorted(
        f"{name}.{tag}"
        for name, library in engines["django"].engine.template_libraries.items()
        if name in ("charts", "chips", "community", "ui")
        for tag in [*library.tags, *library.filters]
    )


def browser_exports(static):
    """What a game's browser code may import."""
    names = []
    for module in ("js/table/parts.js", "js/table/connection.js", "js/i18n.js"):
        source = (static / module).read_text(encoding="utf-8")
        for listed, single in re.findall(r"export (?:\{(.*?)\}|[a-z ]+ (\w+))", source, re.S):
            names += [
                f"{module}:{each.split()[-1]}"
                for each in (listed or single).split(",")
                if each.strip()
            ]
    return sorted(names)
