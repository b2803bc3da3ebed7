"""TOML as people's editors save it."""

import pytest

from core import lenient_toml

TEXT = 'name = "Zoë’s café"\n[more]\ncount = 2\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_editors_encodings_and_line_ends_give_the_same_text(encoding, line_end):
    assert lenient_toml.decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


@pytest.mark.parametrize(
    "contents", ['a = 1\nb = "Город"'.encode("cp1251"), 'a = "é"\nb = "'.encode() + b'\xe9"']
)
def test_text_that_would_be_misread_is_refused(contents):
    with pytest.raises(ValueError, match=r"line 2.*UTF-8"):
        lenient_toml.decode(contents)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("name = “Ada”", "straight quotation marks"),
        ("name = Ada", "put text in quotation marks"),
        ("bell = True", "lower case"),
        ("pace = 0,5", "with a point"),
        ('name = "Ada', "a quotation mark is missing"),
        ("first = 2", "given twice"),
        ("name: 1", "write ="),
    ],
)
def test_what_toml_forbids_gets_its_line_and_cause(line, cause):
    with pytest.raises(ValueError, match=f"line 2: .*{cause}"):
        lenient_toml.parse(f"first = 1\n{line}\nlast = 1\n")
