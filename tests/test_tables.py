"""Tables as people really save them."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from making import ods, xls, xlsx, zipped

from nnsim.files.problems import MEGABYTE, FileProblem
from nnsim.files.tables.choice import Choice, Unsettled, first_guess, settle
from nnsim.files.tables.loading import Selection
from nnsim.files.tables.table import TableFile

HEADER = ["größe", "mass", "kind"]
ROWS = [[round(1.5 + i * 0.37, 2), 1000 + 250 * (i % 7), ["cat", "émeu"][i % 2]] for i in range(20)]


def text(rows=ROWS, header=HEADER, separator=",", end="\n"):
    return end.join(separator.join(map(str, row)) for row in [*filter(None, [header]), *rows]) + end


def parse_table(name, content):
    return TableFile(name, content.encode() if isinstance(content, str) else content).table()


def load(content, name="t.csv", **choice):
    table = parse_table(name, content)
    selection = Selection(table, settle(table, Choice(**choice)))
    if odd := selection.unanswered({}):
        raise FileProblem(f"{name}: {odd[0].description}")
    return selection.data(1)


def values(data):
    x, y = data.axes
    rows = (data.train + data.test).rows()
    return sorted(
        [round(x.value(a), 6), round(y.value(b), 6), data.class_names[c].casefold()]
        for a, b, c in rows
    )


FORMS = {
    "clean": text(),
    "no header": text(header=None),
    "tabs and CRLF": text(separator="\t", end="\r\n"),
    "old Mac": text(end="\r"),
    "spaces": text(separator="   "),
    "spaces after commas": text(separator=", "),
    "decimal commas": text(separator=";").replace(".", ","),
    "decimal commas, no header": text(header=None, separator=";").replace(".", ","),
    "quoted decimal commas": text([[f'"{a}"'.replace(".", ","), b, c] for a, b, c in ROWS]),
    "thousands": text([[a, f'"{b:,}"', c] for a, b, c in ROWS]),
    "German thousands": text(
        [[str(a).replace(".", ","), f"{b:,}".replace(",", "."), c] for a, b, c in ROWS],
        separator=";",
    ),
    "units in cells": text([[f"{a} cm", f"{b}g", c] for a, b, c in ROWS]),
    "a row of units": text([["cm", "g", ""], *ROWS]),
    "empty rows": text(end="\n\n,,\n"),
    "a title": "Class 7b, March 2024\n\n" + text(),
    "a padded title": "Our animals,,\n,,\n" + text(),
    "a title, no header": "Our animals\n" + text(header=None),
    "a footnote": text() + "\nSource: our own scales\n",
    "Excel's sep line": "sep=;\n" + text(separator=";"),
    "trailing separators": text(end=",\n"),
    "a repeated header": text(ROWS[:9]) + text(ROWS[9:]),
    "pandas' index": text([[i, *row] for i, row in enumerate(ROWS)], ["", *HEADER]),
    "label first": text([[c, a, b] for a, b, c in ROWS], ["kind", "größe", "mass"]),
    "a column of names": text(
        [[f"pet {i}", *row] for i, row in enumerate(ROWS)], ["name", *HEADER]
    ),
    "case and spaces": text([[a, b, f" {c.upper()} " if a > 6 else c] for a, b, c in ROWS]),
    "full-width and unseen characters": text()
    .replace("1000", "\uff11000")
    .replace("cat", "cat\u200b", 1),
    "UTF-8 with a mark": text().encode("utf-8-sig"),
    "UTF-16": text(separator="\t").encode("utf-16"),
    "Windows": text().encode("cp1252"),
}


@pytest.mark.parametrize("form", FORMS)
def test_ordinary_forms_give_the_same_points(form):
    data = load(FORMS[form])
    assert (values(data), data.skipped_rows) == (ROWS, 0)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.xlsx", xlsx([HEADER, *ROWS])),
        ("T.XLSX", xlsx([["Notes"]], [["Title"], [], *([None, *row] for row in [HEADER, *ROWS])])),
        ("t.ods", ods([HEADER, *ROWS])),
        ("t.xls", xls([HEADER, *ROWS])),
    ],
    ids=["xlsx", "second sheet with a title", "ods", "xls"],
)
def test_workbooks(name, content):
    data = load(content, name)
    assert (values(data), data.axes[0].name) == (ROWS, "größe")


@given(
    st.lists(
        st.tuples(st.integers(-99999, 99999), st.integers(-999, 999)), min_size=4, max_size=19
    ),
    st.sampled_from([",", ";", "\t"]),
    st.booleans(),
    st.booleans(),
    st.sampled_from([("0", "1"), ("-1", "1"), ("no", "yes"), ("+", "-"), ("none", "some")]),
)
def test_any_numbers_survive(pairs, separator, decimal_comma, has_header, classes):
    rows = [[a / 100, b / 10, classes[i % 2]] for i, (a, b) in enumerate(pairs)]
    content = text(rows, HEADER if has_header else None, separator)
    content = content.replace(".", ",") if decimal_comma and separator != "," else content
    assert values(load(content)) == sorted(rows)


@given(
    st.text('01.,;\t\n" ab-eNA#', max_size=60) | st.binary(max_size=40),
    st.sampled_from(["t.csv", "t.xlsx", "t.ods"]),
)
def test_rubbish_gets_a_message_that_names_the_file(content, name):
    try:
        assert len(load(content, name).train)
    except FileProblem as problem:
        assert str(problem).startswith(name)


def test_rows_with_a_missing_value_are_counted():
    data = load(text([["NA", 1, "cat"], *ROWS, [2, "", "cat"], [3, 4, ""], [5, 6, "n/a"]]))
    assert (values(data), data.skipped_rows) == (ROWS, 4)
    assert "Skipped 4 rows" in str(data.description)


def test_rows_with_a_missing_value_are_named():
    table = parse_table("t.csv", "Title\n" + text([ROWS[0], [2, "", "cat"], [3, 4, ""], *ROWS]))
    notes = Selection(table, settle(table, Choice())).notes
    assert "Rows that lack a value: 4, 5." in map(str, notes)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "Title\n\n" + text([*ROWS[:3], [1, "heavy", "cat"], *ROWS]),
            'row 7, column mass: "heavy" is not a number',
        ),
        (text([["big", "heavy", "cat"], *ROWS]), 'row 2, column größe: "big"'),
        (text([["big", 1, "cat"], *ROWS], header=None), 'row 1, column 1: "big"'),
        (text([*ROWS, ["inf", 1, "cat"]]), 'row 22, column größe: "inf"'),
        (text([*ROWS, ["1e999", 1, "cat"]]), "row 22"),
        (text([*ROWS, ["1,5", 1, "cat"]]), "row 22 has 4 cells"),
        (
            text([[i, f"{b:,}", c] for i, (_, b, c) in enumerate(ROWS)], separator=";"),
            "thousands or decimals",
        ),
        (text([[f"{a} {'cm' if a < 7 else 'kg'}", b, c] for a, b, c in ROWS]), "is not in cm"),
        (text([[a, b, "cat"] for a, b, _ in ROWS]), "(?s:.*)nor classes: kind"),
        (text([*ROWS[:5], [1, 2, '"cat'], *ROWS[5:]]), "row 7.*quotation mark"),
        ("", "empty"),
        (
            text([[a, "7:18", c] for a, _, c in ROWS]),
            r'(?s:.*)neither numbers nor classes: mass \("7:18"\)',
        ),
    ],
    ids=range(12),
)
def test_mistakes_are_named(content, message):
    with pytest.raises(FileProblem, match=f"t.csv: .*{message}"):
        load(content)


def test_an_ambiguous_table_names_the_choices_and_the_flags(nnsim, tmp_path):
    path = tmp_path / "wide.csv"
    rows = [["pqr"[i % 3], i, "NA" if i < 3 else i * i, -i] for i in range(30)]
    path.write_text(text(rows, ["Kind", "a", "b", "c"]))
    status, _, message = nnsim("train", "--data", path)
    assert status == 2 and "for a number: a, b, c" in message and "Kind (p, q, r)" in message
    assert load(path.read_text(), x="a", y="b").class_names == ("p", "q", "r")
    with pytest.raises(Unsettled, match=r"30 different numbers\. Use --target"):
        load(path.read_text(), label="a")
    for classes, counts, skipped in (("R,p", {"r": 9, "p": 9}, 2), ("q", {"q": 9, "rest": 18}, 3)):
        _, output, _ = nnsim(
            "train",
            "--data",
            path,
            "--x",
            "A",
            "--y",
            "3",
            "--label",
            "kind",
            "--classes",
            classes,
            "--json",
        )
        report = json.loads(output)
        assert (list(report["classes"].items()), report["skipped_rows"]) == (
            list(counts.items()),
            skipped,
        )


def test_the_preview_starts_from_the_likely_columns():
    rows = [[i + 1, f"Kid {i}", *row] for i, row in enumerate(ROWS)]
    table = parse_table(
        "t.csv", text([*rows, ["", "Average", 5, 1700, ""]], ["No.", "Name", *HEADER]).encode()
    )
    guess = first_guess(table)
    assert (guess.inputs, guess.label, guess.classes) == (
        ("größe", "mass"),
        "kind",
        ("cat", "émeu"),
    )


def test_a_large_table_is_sampled_in_proportion():
    data = load(text([[i, i % 97, "ab"[i % 10 == 0]] for i in range(20_000)]))
    assert data.class_counts == (18_000, 2000)
    assert [np.bincount(part.labels).tolist() for part in (data.train, data.test)] == [
        [3600, 400],
        [900, 100],
    ]
    assert not set(data.train.rows()) & set(data.test.rows())
    assert "sample of 5,000" in str(data.description)


def test_the_limits(tmp_path):
    assert load("x,y,c\n" + "1,2,a\n3,4,b\n" * 100_000).class_counts == (100_000, 100_000)
    with pytest.raises(FileProblem, match="200,000 rows"):
        load("x,y,c\n5,5,a\n" + "1,2,a\n3,4,b\n" * 100_000)
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(51 * MEGABYTE)
    with pytest.raises(FileProblem, match="50 MB"):
        TableFile.read(tmp_path / "big.csv")
    with pytest.raises(FileProblem, match=r"unpacked.*50 MB"):
        load(zipped({"xl/a.xml": bytes(51 * MEGABYTE)}), "t.xlsx")
    with pytest.raises(FileProblem, match="reaches to XFD999999"):
        load(
            zipped({"xl/worksheets/sheet1.xml": '<sheetData><c r="XFD999999"><v>1</v></c>'}),
            "t.xlsx",
        )
