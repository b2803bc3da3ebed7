"""Programs written against a release keep working: additions pass, a loss or a rename fails."""

import json
from functools import cache
from pathlib import Path
from typing import Literal

import pytest
from pydantic import Field, create_model

from tests.release import interface
from tests.release.schema_losses import losses

RELEASES = sorted((Path(__file__).parent / "fixtures").iterdir())
# Changed on purpose. The changelog has the upgrade step for each.
ANNOUNCED = {"request fetch": {".format: has another default"}}


@cache
def current():
    return json.loads(json.dumps(interface.describe()))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def released(request):
    return json.loads((request.param / "interface.json").read_text("utf-8"))


def test_messages_views_and_packs_keep_their_fields(released):
    for name, schema in released["schemas"].items():
        written_by_users = name.startswith(("request", "pack"))
        found = losses(schema, current()["schemas"][name], written_by_users)
        assert set(found) <= ANNOUNCED.get(name, set()), name


def test_commands_keep_their_arguments_and_require_no_new_one(released):
    for command, arguments in released["commands"].items():
        now = current()["commands"][command]
        for name, argument in arguments.items():
            assert now[name]["values"] == argument["values"], (command, name)
        for name in (name for name in now if now[name]["required"]):
            assert arguments[name]["required"], (command, name)


def test_functions_keep_their_parameters_and_require_no_new_one(released):
    for name, parameters in released["functions"].items():
        now = current()["functions"][name]
        assert [each for each in now if each in parameters] == parameters, name
        assert all("=" in each for each in now if each not in parameters), name


def test_exported_names_levels_and_options_remain(released):
    for group, names in released["names"].items():
        assert set(names) <= set(current()["names"][group]), group


def test_enums_keep_their_values(released):
    for game, enums in released["enums"].items():
        for name, members in enums.items():
            candidates = current()["enums"][game].values()
            assert any(members.items() <= each.items() for each in candidates), (game, name)


def test_only_what_the_manual_shows_is_pinned():
    manual = "The view's `decision` has `choices`, and a hand. Try `uc-play cities --seed 1`."
    shown = interface.documented(current(), manual)
    view = shown["schemas"]["view cities"]
    assert set(view["properties"]) == {"decision"}
    assert set(view["$defs"]) == {"Decision", "Choice"}
    assert set(shown["commands"]["uc-play"]) == {"argument 1", "--seed"}
    assert shown["schemas"]["pack cities"] == current()["schemas"]["pack cities"]


def schema_with(model_name="Inner", **fields):
    inner = create_model(model_name, **fields)
    return create_model("Outer", parts=(list[inner] | None, None)).model_json_schema()


SIZE, KIND = (int, Field(le=9)), (Literal["a", "b"], "a")


@pytest.mark.parametrize(
    ("fields", "written_by_users", "loss"),
    [
        ({"size": SIZE, "kind": KIND, "extra": (int, 0)}, True, None),
        ({"size": SIZE, "kind": KIND, "extra": (int, ...)}, False, None),
        ({"size": SIZE, "kind": (Literal["a", "b", "c"], "a")}, True, None),
        ({"length": SIZE, "kind": KIND}, False, "size: is gone"),
        ({"size": (str, ...), "kind": KIND}, True, "is no longer integer"),
        ({"size": (int | None, ...), "kind": KIND}, False, "may now be ['null']"),
        ({"size": SIZE, "kind": (Literal["a", "c"], "a")}, False, "lost the value 'b'"),
        ({"size": SIZE, "kind": KIND, "extra": (int, ...)}, True, "now requires extra"),
        ({"size": (int, Field(le=8)), "kind": KIND}, True, "lower maximum"),
        ({"size": SIZE, "kind": (Literal["a", "b"], "b")}, True, "another default"),
    ],
)
def test_schema_comparison_allows_additions_and_finds_losses(fields, written_by_users, loss):
    old, new = schema_with(size=SIZE, kind=KIND), schema_with("Renamed", **fields)
    found = losses(old, new, written_by_users)
    assert loss in found[0] if loss else found == []
