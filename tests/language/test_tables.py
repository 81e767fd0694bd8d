"""Tables of faces, as spreadsheets and editors leave them."""

import pytest
from language.helpers import faults, stacked

from rulelang import limits
from rulelang.model.expressions import Constant

ROWS = [["Name", "Gold cost", "Copies"], ["Red Dragon", "-3", "2"], ["Knight", "12", "1"]]
MEANT = {"name": ["red_dragon", "red_dragon", "knight"], "gold_cost": [-3, -3, 12]}


def read(table, declared=""):
    ruleset = stacked(top=f"{declared}\npiece hero:\n{table}\nvar after: truth")
    assert "after" in ruleset.vars

    def value(cell):
        if not isinstance(cell, Constant):
            return None
        names = ruleset.names(cell.type)
        return names[cell.number - 1] if names else cell.number

    return {
        name: list(map(value, column.elements)) for name, column in ruleset.piece_kinds[-1].faces
    }


def written(between, before="    ", after="\n"):
    return "".join(before + between.join(row) + after for row in ROWS)


@pytest.mark.parametrize(
    "table",
    [
        written(" | "),
        written("\t"),
        written("\t", before="\t"),
        written("\t", before=""),
        "    " + written("\t", before=""),
        written(",", after="\r\n"),
        written(",", before="", after="\n  \n"),
        written(",", after=",,\n"),
        written(",", before="    ,"),
        written("; "),
        written("    "),
        written('","', before='    "', after='"\n'),
        written(" | ", before="    | ", after=" |\n").replace("\n", "\n    |---|--:|---|\n", 1),
        written(",", after="  # a, note\n\n    ,,\n# more\n"),
        "    \ufeffsep=;\n" + written(";").replace("12", "12,00").replace("-", "−"),
    ],
)
def test_the_ways_of_writing_one_table(table):
    assert read(table) == MEANT


@pytest.mark.parametrize(
    ("table", "meant"),
    [
        ("a\tb\tc\n\t1\t2\n3", {"a": [None, 3], "b": [1, None], "c": [2, None]}),
        ("a | b\n- | yes\n1 |\n2 | FALSE", {"a": [None, 1, 2], "b": [1, 0, 0]}),
        ("value\n10\nJ\nin", {"value": ["value_10", "j", "value_in"]}),
        ('text, n\n"Go, ""now"" # 1", 2', {"text": ["go_now_1"], "n": [2]}),
        ("text, n\nit's (for each, 3", {"text": ["its_for_each"], "n": [3]}),
        ("имя\nЁж\nёж", {"имя": ["ёж", "ёж"]}),
        ("side | prize\nRed | coin\nblue | coin", {"side": ["red", "blue"], "prize": ["coin"] * 2}),
        ("n | copies\n1 | 0\n2 |\n3 | 2", {"n": [2, 3, 3]}),
    ],
)  # fmt: skip
def test_what_cells_stand_for(table, meant):
    assert read("".join(f"    {row}\n" for row in table.split("\n"))) == meant


@pytest.mark.parametrize("column", ["suit", "trump"])
def test_a_cell_names_a_declared_value_by_its_name_its_glyph_or_what_it_is_called(column):
    declared = 'enum suit: hearts "♥", bells called "Schellen"'
    table = f"    {column}\n    ♥\n    schellen\n    Hearts"
    assert read(table, declared) == {column: ["hearts", "bells", "hearts"]}


def test_tables_share_the_enum_of_a_column_and_keep_the_spelling_of_its_cells():
    ruleset = stacked(
        top="piece a:\n    name\n    Big Ann\npiece b:\n    name\n    Bob\n    big ann"
    )
    assert ruleset.enums == {"name": ("big_ann", "bob")}
    assert ruleset.called("big_ann") == "Big Ann"


@pytest.mark.parametrize(
    ("table", "more", "small"),
    [
        ("name | text\nAnn | Draw two.\nBob | -", "", ["text"]),
        (f"name | text\nAnn | {'very ' * 8}\nAnn | {'very ' * 8}", "", ["text"]),
        ("name | text\nAnn | Draw two.\nAnn | Draw three.", "", []),
        ("text\nDraw two.", "", []),
        ("name | n\nKnight of the Round Table | 1\nJr. | 2", "", []),
        ("n | text\n1 | Draw two.", "piece other:\n    text\n    Go on.", []),
        ("n | text\n1 | Draw two.", "piece other: one for each text in text", []),
    ],
)
def test_sentences_are_small_print_unless_they_tell_pieces_apart(table, more, small):
    rows = table.replace("\n", "\n    ")
    ruleset = stacked(top=f"piece hero:\n    {rows}\n{more}")
    assert [name for name in ruleset.faces if ruleset.look(name).is_small_print] == small


@pytest.mark.parametrize(
    "count",
    ["2 each", "runners each", "max(1,\n  2) each", "1 +\n  1 shared", "one for each n in 1..2"]
)  # fmt: skip
def test_a_count_on_the_next_line_is_no_table(count):
    kind = stacked(top=f'piece hero "A long sentence.":\n {count}').piece_kinds[-1]
    assert kind.count and kind.each == count.endswith("each")
    assert [name for name, _ in kind.faces] == ["n"] * ("for" in count)


@pytest.mark.parametrize("cell", ["1,200", "1.5", "(1)", "1-", "1e3", "$5", "50%"])
def test_a_formatted_number_is_refused_and_not_taken_for_a_name(cell):
    [fault] = faults(top=f"piece hero:\n    n | m\n    1 | 1\n    {cell} | 2")
    assert (fault.code, fault.span.text) == ("bad-table", cell)


@pytest.mark.parametrize(
    "table",
    [
        lambda extra: "n\n" + "    1\n" * (limits.FACES + extra),
        lambda extra: "".join(f"c{n}|" for n in range(limits.COLUMNS + extra)) + "\n    "
        + "1|" * (limits.COLUMNS + extra),
        lambda extra: f"n|copies\n    1|{limits.PIECES + extra}",
    ],
)  # fmt: skip
def test_a_table_can_be_as_large_as_its_limits_and_no_larger(table):
    assert read("    " + table(0))
    assert [fault.code for fault in faults(top=f"piece hero:\n    {table(1)}")] == ["too-large"]


@pytest.mark.parametrize(
    ("head", "code"), [("piece hero", "missing-sign"), ("\n  piece hero:", "bad-indent")]
)
def test_a_slip_in_the_line_above_a_table_is_one_error(head, code):
    text = f"var n: truth\n{head}\n{written(' | ')}let f(p: piece) = p.name == knight"
    assert [fault.code for fault in faults(top=text)] == [code]
