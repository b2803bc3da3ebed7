"""The file of best solo scores."""

import datetime
import shutil
from pathlib import Path

import pytest

from tui import records


def record(table, score):
    day = datetime.date(2026, 1, 2)
    return records.Record(table=table, game="cities", score=score, won=False, date=day)


def test_file_of_format_1_opens_and_grows(data_dir):
    data_dir.mkdir()
    shutil.copy(Path(__file__).parent / "fixtures/scores-1.json", data_dir / "scores.json")
    records.add(record("new", 90))
    assert [(r.score, r.won) for r in records.best("cities")] == [
        (131, True),
        (90, False),
        (64, False),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("{", "damaged"), ('{"format": 1, "solo": [1]}', "damaged"), ('{"format": 2}', "newer")],
)
def test_unreadable_file_is_named_and_left_alone(data_dir, content, cause):
    data_dir.mkdir()
    (data_dir / "scores.json").write_text(content)
    with pytest.raises(records.RecordsError, match=f"scores.json.*{cause}"):
        records.add(record("new", 90))
    assert (data_dir / "scores.json").read_text() == content


def test_data_folder_that_is_a_file_is_reported(data_dir):
    data_dir.write_text("")
    with pytest.raises(records.RecordsError, match="can't be"):
        records.add(record("new", 90))
