"""TOML as people's editors save it."""

import pytest

from core.text import lenient_toml

TEXT = 'name = "Zoë’s café"\n[more]\ncount = 2\n'


ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_editors_encodings_and_line_ends_give_the_same_text(encoding, line_end):
    decoded = lenient_toml.decode(TEXT.replace("\n", line_end).encode(encoding))
    assert decoded == (TEXT, encoding == "cp1252")


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_short_file_of_odd_characters_is_not_misjudged(encoding):
    names = ["é", "€5 – “x”", "ÀÉÎ Õ", "Œuvre™"]
    names += [] if encoding == "cp1252" else ["×½", "★☆♦§¶", "深海", "Город", "👨\u200d👩"]
    for text in (form.format(name) for name in names for form in ('a = "{}"', "# {}\n", "\n#{}")):
        assert lenient_toml.decode(text.encode(encoding)).text == text


def test_bytes_in_none_of_the_encodings_are_refused():
    with pytest.raises(ValueError, match="save it as UTF-8"):
        lenient_toml.decode('name = "ｱ、"'.encode("shift-jis"))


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


@pytest.mark.parametrize(
    "line", ["{} = 1", "[{}]", "[[{}]]", "x = {{ {} = 1 }}", 'x = """a.b"""\n{} = 1']
)
@pytest.mark.parametrize("part", ["a", '"a"', "'#'", " a "])
def test_key_of_very_many_parts_is_refused(line, part):
    assert lenient_toml.parse(line.format(".".join([part] * 32)))
    with pytest.raises(ValueError, match="at most 32 dotted parts"):
        lenient_toml.parse(line.format(".".join([part] * 20_000)))


def test_very_many_dotted_keys_are_refused():
    with pytest.raises(ValueError, match="50,000 dots"):
        lenient_toml.parse("".join(f"k{n}{'.a' * 30} = 1\n" for n in range(2000)))


@pytest.mark.parametrize(
    "line", ["# {}", 'x = "{}"', "x = '{}'", 'x = """\n{}"""', "x = '''\n{}'''"]
)
def test_dots_in_text_and_comments_do_not_count(line):
    assert lenient_toml.parse("y = 1\n" + line.format("a." * 99))["y"] == 1


ODD_SPACES = "\u00a0\u2003\u2009\u202f\u3000\u2028\x0c"
INVISIBLE = "\u200b\u200e\u2060\ufeff\u00ad"


@pytest.mark.parametrize("odd", ODD_SPACES + INVISIBLE)
def test_odd_spaces_are_ordinary_outside_strings_and_stay_inside_them(odd):
    text = "~[[~card~]]~\n~\n~cost~=~2~# it's \"cheap\n~gain~=~{~kelp~=~[~1,~2~]~}~\n"
    assert lenient_toml.parse(text.replace("~", odd)) == lenient_toml.parse(text.replace("~", ""))
    assert lenient_toml.keyword(f"{odd}Green{odd}") == "green"
    for quote in ('"', "'", '"""', "'''") if odd != "\x0c" else ():
        typed = f"a{odd}#{odd}b"
        assert lenient_toml.parse(f"x{odd}={odd}{quote}{typed}{quote}{odd}") == {"x": typed}


def test_code_fence_is_passed_over_but_not_inside_a_string():
    assert lenient_toml.parse('```toml\nx = """\n```\n"""\n```\n') == {"x": "```\n"}
    with pytest.raises(ValueError, match="line 2"):
        lenient_toml.parse("```toml\nx =\n```")


def test_syntax_is_toml_1_1_on_every_python():
    text = 'x = {\n  a = "\\x41",  # one\n  b = 2,\n}'
    assert lenient_toml.parse(text) == {"x": {"a": "A", "b": 2}}
