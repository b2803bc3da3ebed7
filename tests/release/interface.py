"""Describes, as JSON, what the user docs show to programs, and the values that saves hold.

`python -m tests.release.interface` prints it, to be kept as a release's `interface.json`.
"""

import argparse
import enum
import importlib
import inspect
import json
import pkgutil
import re
import tomllib
from pathlib import Path
from unittest import mock

import ai
import core
from core import catalog
from net import protocol

ROOT = Path(__file__).parents[2]
GAME_METHODS = (
    "waiting choices describe apply signals signal scores winners view log copy sample dump"
)


def schemas():
    """By name, the JSON schema of each message, view and pack."""
    found = {}
    for direction, messages in (("request", protocol.REQUESTS), ("reply", protocol.REPLIES)):
        schema = messages.json_schema()
        for kind, reference in schema["discriminator"]["mapping"].items():
            found[f"{direction} {kind}"] = _standalone(reference, schema["$defs"])
    for name in catalog.GAMES:
        found[f"view {name}"] = core.new_game(name).view(0).model_json_schema()
        found[f"pack {name}"] = catalog.game_info(name).schema().model_json_schema()
    return found


def _standalone(reference, definitions):
    """One definition as a schema, with just those that it refers to."""
    needed, pending = {}, [reference.rpartition("/")[2]]
    while pending:
        name = pending.pop()
        needed[name] = definitions[name]
        text = json.dumps(needed[name])
        pending += [n for n in definitions if f'"#/$defs/{n}"' in text and n not in needed]
    return {"$ref": reference, "$defs": needed}


def commands():
    """By command, each argument with the number of values that it takes."""
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]
    found = {}
    for command, entry_point in scripts.items():
        found |= _arguments(command, _parser_of(pkgutil.resolve_name(entry_point)))
    return found


def _parser_of(main):
    parse = mock.patch.object(
        argparse.ArgumentParser, "parse_args", autospec=True, side_effect=StopIteration
    )
    with parse as parse_args:
        try:
            main()
        except StopIteration:
            return parse_args.call_args.args[0]


def _arguments(command, parser):
    found, positions = {command: {}}, 0
    for action in parser._actions:  # argparse has no public way to list them
        if isinstance(action.choices, dict):
            for job, subparser in action.choices.items():
                found |= _arguments(f"{command} {job}", subparser)
        positions += not action.option_strings
        for name in action.option_strings or [f"argument {positions}"]:
            found[command][name] = {"values": action.nargs, "required": action.required}
    return found


def functions():
    """By name, the parameters of each public function, with their defaults."""
    public = {f"core.{name}": getattr(core, name) for name in ("new_game", "load_game")}
    public |= {f"Game.{name}": getattr(core.Game, name) for name in GAME_METHODS.split()}
    public |= {"ai.make_bot": ai.make_bot, "Bot.choose": ai.Bot.choose}
    return {
        name: [
            str(parameter.replace(annotation=inspect.Parameter.empty))
            for parameter in inspect.signature(function).parameters.values()
        ]
        for name, function in public.items()
    }


def names():
    """The exported names, and the words that the commands and the protocol take."""
    found = {"core": core.__all__, "ai": ai.__all__, "levels": list(ai.LEVELS)}
    found |= {"games": list(catalog.GAMES), "problems": list(protocol.Problem)}
    for name in catalog.GAMES:
        info = catalog.game_info(name)
        for option in info.options(info.players[-1]):
            found[f"{name} option {option.name}"] = list(option.values)
    return found


def enums(game):
    """The members of each of a game's enums, whose values stand in saves and in move numbers."""
    package = importlib.import_module(f"core.{game}")
    found = {}
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        for value in vars(importlib.import_module(module.name)).values():
            if isinstance(value, enum.EnumType) and value.__module__ == module.name:
                found[value.__name__] = {member.name: member.value for member in value}
    return found


def describe():
    return {
        "schemas": schemas(),
        "commands": commands(),
        "functions": functions(),
        "names": names(),
        "enums": {game: enums(game) for game in catalog.GAMES},
    }


def documented(description, manual):
    """Without the fields, flags and names that the manual's code and code spans don't show.

    A pack keeps its whole schema, since users have stored packs.
    """
    code = " ".join(re.findall(r"(?s)```.*?```|`[^`\n]+`", manual))
    words = set(re.findall(r"\w+", code)) | set(re.findall(r"--[\w-]+", code))
    shown = json.loads(json.dumps(description))
    for name, schema in shown["schemas"].items():
        for model in [] if name.startswith("pack") else [schema, *schema["$defs"].values()]:
            _keep(model.get("properties", {}), lambda field: field in words)
        if not name.startswith("pack"):
            _drop_unused_definitions(schema)
    for arguments in shown["commands"].values():
        _keep(arguments, lambda flag: flag in words or flag.startswith("argument"))
    for package in ("core", "ai"):
        shown["names"][package] = [name for name in shown["names"][package] if name in words]
    return shown


def _keep(entries, wanted):
    for name in [name for name in entries if not wanted(name)]:
        del entries[name]


def _drop_unused_definitions(schema):
    definitions = schema.pop("$defs")
    used = {}
    while new := set(re.findall(r'"#/\$defs/(\w+)"', json.dumps([schema, used]))) - set(used):
        used |= {name: definitions[name] for name in sorted(new)}
    schema["$defs"] = used


def user_manual():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    return "\n".join(page.read_text("utf-8") for page in pages if page.stem != "architecture")


if __name__ == "__main__":
    print(json.dumps(documented(describe(), user_manual()), indent=1))
