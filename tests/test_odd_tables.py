"""Tables that are easy to misread: each gives its right result, or asks."""

import io
import json
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from making import ods, xls, xlsx, zipped

from nnsim.files.assets import asset
from nnsim.files.tables.importing import TableImport
from nnsim.files.tables.table import Layout, TableFile

STONES = [
    [round(2 + 0.7 * i, 1), 40 + (17.5 * i) % 55, "flat" if i < 6 else "round"] for i in range(12)
]
HEADER = ["length", "mass", "kind"]
RIGHT = {"flat": 6, "round": 6}, [("length", 2, 9.7), ("mass", 40, 92.5)]


def csv(*rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def renamed(header, classes):
    return csv(header, *([a, b, classes[kind == "round"]] for a, b, kind in STONES), separator=";")


def book(**sheets):

    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save(file)
    return file.getvalue()


def survey(*heights):
    """Twenty-eight pupils. The first heights are as given."""
    heights = [*heights, *(147 + 11 * i % 27 for i in range(len(heights), 28))]
    header = ["When", "Name", '"How tall are you? (no shoes, in cm)"', "Arm span", "Shoe", "Sport"]
    sports = ["Football", "Basketball", "Swimming"]
    rows = (
        [f"2027/01/04 9:{i + 10}", f"Kid {i}", height, 150 + 7 * i % 25, 3 + i % 5, sports[i % 3]]
        for i, height in enumerate(heights)
    )
    return csv(header, *rows)


@pytest.fixture
def write(tmp_path):
    def make(content, name="t.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return make


@pytest.fixture
def train(nnsim, write):
    """The report, with what stderr said as `notes`; or only that, if the table is refused."""

    def run(content, *flags, name="t.csv"):
        status, output, errors = nnsim("train", "--json", "--data", write(content, name), *flags)
        assert status in (0, 2)
        return (json.loads(output) if status == 0 else {}) | {"notes": errors}

    return run


def read(report):
    return report["classes"], [tuple(column.values()) for column in report["inputs"]]


FORMS = {
    "R's row names": (
        "t.txt",
        csv(HEADER, *([f'"{i + 1}"', *row] for i, row in enumerate(STONES)), separator=" "),
    ),
    "R's row names as words": (
        "t.csv",
        csv(HEADER, *([f"s{i}", *r] for i, r in enumerate(STONES))),
    ),
    "numbers above the header": ("t.xlsx", xlsx([["Stones"], ["scale", 10, 100], HEADER, *STONES])),
    "a section's title": (
        "t.csv",
        csv(HEADER, *STONES[:5], ["South", "", ""], HEADER, *STONES[5:]),
    ),
    "a total": ("t.csv", csv(HEADER, *STONES, [70.2, 800, "Total"])),
    "a total with no name we know": (
        "t.csv",
        csv(HEADER, *STONES, [70.2, sum(r[1] for r in STONES), "Yhteensä"]),
    ),
    "an average": ("t.csv", csv(HEADER, *STONES, [5.9, 66, "Average"])),
    "a long sheet of notes": ("t.xlsx", book(data=[HEADER, *STONES], notes=[["note"]] * 40)),
    "old Excel": ("t.xls", xls([HEADER, *STONES])),
    "another suffix": ("t.data", csv(HEADER, *STONES)),
    "spaces, then a tab": (
        "t.txt",
        "length mass kind\n" + "".join(f'{a}  {b}\t"{c}"\n' for a, b, c in STONES),
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_that_give_the_clean_result(train, form):
    name, content = FORMS[form]
    report = train(content, name=name)
    assert (read(report), report["skipped_rows"]) == (RIGHT, 0)


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ("a section's title", 'row 7 (a title or note: "South")'),
        ("a total", 'row 14 (a total: "Total")'),
        ("a long sheet of notes", 'the sheet "data"'),
        ("numbers above the header", "Row 3 is taken as the header"),
    ],
)
def test_what_is_left_out_or_guessed_is_named(train, form, words):
    assert words in train(FORMS[form][1], name=FORMS[form][0])["notes"]


def test_a_grade_called_average_is_a_class(train):
    assert train(renamed(HEADER, ("good", "average")))["classes"] == {"average": 6, "good": 6}


@pytest.mark.parametrize(
    "rows",
    [
        [
            HEADER,
            *([a, b, "Total" if i % 4 == 3 else "Partial"] for i, (a, b, _) in enumerate(STONES)),
        ],
        [
            ["name", *HEADER],
            *([f"Kid {i}" if i < 11 else "Suma", *r] for i, r in enumerate(STONES)),
        ],
        [
            [*HEADER, "", ""],
            *([*r, *(["Total", 12] if i == 9 else ["", ""])] for i, r in enumerate(STONES)),
        ],
        [["kind", "length", "mass"], *([c, a, b, "ok" * (a > 9)] for a, b, c in STONES)],
    ],
    ids=["a class", "a name", "beside the data", "remarks with no heading"],
)
def test_rows_that_only_look_like_something_else_are_kept(train, rows):
    report = train(csv(*rows), "--x", "length", "--y", "mass", "--label", "kind")
    assert (sum(report["classes"].values()), read(report)[1]) == (12, RIGHT[1])


def test_subtotals_are_told_by_their_arithmetic(train):
    parts = (STONES[:6], STONES[6:])
    sums = [[sum(row[0] for row in part), sum(row[1] for row in part), "Total"] for part in parts]
    assert read(train(csv(HEADER, *parts[0], sums[0], *parts[1], sums[1]))) == RIGHT


def test_a_table_that_a_wrong_encoding_hides_gets_a_preview(sandbox, write):
    rows = ([f"£{a}", b, c] for a, b, c in STONES)
    sandbox.drop(write(csv(["price", "size", "sold"], *rows).encode("cp1252")))
    while "Encoding Western European" not in sandbox.text:
        sandbox.click("Encoding left")
    sandbox.click("Use these points")
    assert sandbox.experiment.data.axes[0].name == "price (£)"


@pytest.mark.parametrize("years", [(2019, 2020), (2020, 2019)])
def test_years_as_headings(train, years):
    coasts = ["north", "south", "west"]
    rows = ([f"town {i}", a, b, coasts[i // 4]] for i, (a, b, _) in enumerate(STONES))
    report = train(csv(["town", *years, "coast"], *rows), "--classes", "north")
    assert read(report) == (
        {"north": 4, "rest": 8},
        [(str(years[0]), 2, 9.7), (str(years[1]), 40, 92.5)],
    )


def test_headings_in_two_rows(train):
    top = [["kind", "Before", None, "After", None], [None, "length", "mass", "length", "mass"]]
    content = xlsx([*top, *([kind, a, b, a - 1, b - 1] for a, b, kind in STONES)])
    report = train(content, "--x", "before length", "--y", "After mass", name="t.xlsx")
    assert read(report)[1] == [("Before length", 2, 9.7), ("After mass", 39, 91.5)]


def test_the_header_row_can_be_named(train):
    content = csv([7, 3, "x"], [2019, 2018, "flat"], *STONES)
    assert read(train(content, "--header-row", 2))[1] == [("2019", 2, 9.7), ("2018", 40, 92.5)]
    assert train(csv(*STONES), "--header-row", 0)["classes"] == RIGHT[0]
    assert "row 99 is empty" in train(content, "--header-row", 99)["notes"]


@pytest.mark.parametrize(
    ("encoding", "header", "classes"),
    [
        ("utf-8", ["length", "mass", "passed"], ("✓", "✗")),
        ("cp1250", ["długość", "masa", "kształt"], ("okrągły", "płaski")),
        ("cp1251", ["длина", "масса", "форма"], ("круглый", "плоский")),
        ("gbk", ["长度", "重量", "形状"], ("圆", "扁")),
    ],
)
def test_encodings(train, encoding, header, classes):
    report = train(renamed(header, classes).encode(encoding))
    assert (tuple(report["classes"]), report["inputs"][0]["name"]) == (classes, header[0])


def test_an_accent_far_down_a_long_file(train):
    content = "x,y,c\n" + "1,2,cat\n" * 40_000 + "3,4,émeu\n" * 9
    assert train(content, "--steps", 0)["classes"] == {"cat": 40_000, "émeu": 9}


def test_a_wrong_guess_at_the_encoding_is_named_and_can_be_changed(train, write, sandbox):
    content = renamed(["x", "y", "c"], ("niña", "niño")).encode("cp1252")
    assert "Read as " in train(content)["notes"]
    assert list(train(content, "--encoding", "cp1252")["classes"]) == ["niña", "niño"]
    sandbox.drop(write(content))
    while "Encoding Western European" not in sandbox.text:
        sandbox.click("Encoding left")
    sandbox.click("Use these points")
    assert sandbox.experiment.data.class_names == ("niña", "niño")


def test_a_level_in_utf8_keeps_its_title(nnsim, write):
    title = "告虹笺黑告虹笺黑告"
    campaigns = asset("levels", "2-1-first-training.toml").read_text("utf-8")
    level = campaigns.replace("Hands off", title)
    assert json.loads(nnsim("check", write(level, "a.toml"), "--json")[1])[0]["title"] == title


@pytest.mark.parametrize("classes", [("平ら", "丸い"), ("\U00030000", "\U00030001")])
def test_classes_in_other_scripts_look_different(sandbox, write, classes):
    from nnsim.ui import fonts, theme

    first, second = (fonts.render(name, 16, False, theme.TEXT) for name in classes)
    assert first.get_buffer().raw != second.get_buffer().raw
    sandbox.drop(write(renamed(HEADER, classes)))
    assert all(name in sandbox.text for name in classes)


def odd_column(*values):
    return csv(
        ["x", "y", "c"], *([v, i, "ab"[i % 2]] for i, v in enumerate(values * 3)), separator=";"
    )


@pytest.mark.parametrize(
    ("content", "cause", "ends"),
    [
        (odd_column(850, "1.200", 990, "2.100"), "could be thousands", (850, 2100)),
        (odd_column("1.500", "1.200", "3.450", "2.100"), "could be thousands", (1200, 3450)),
        (odd_column("40%", 0.35, "55%", 0.6), "could be 0.35% or 35%", (35, 60)),
        (odd_column(150, 162, "1.70 m", 155), "another unit", (150, 170)),
        (
            odd_column(150, 162, "1.70m", 155, 171, "158cm", 149, "1.45m"),
            "another unit",
            (145, 171),
        ),
        (odd_column(2, 3, "30 min", 4, 1, "5h"), "another unit", (0.5, 5)),
    ],
    ids=["thousands", "all thousands", "percent", "metres", "two units", "hours"],
)
def test_what_can_be_read_two_ways_is_asked(train, write, sandbox, content, cause, ends):
    report = train(content)
    assert cause in report["notes"] and "classes" not in report
    sandbox.drop(write(content))
    sandbox.click("Use suggestions", "Use these points")
    tally = sandbox.experiment.data.tally
    assert (tally.inputs[0][1:], tally.skipped_rows) == (ends, 0)


def test_three_decimals_are_still_decimals(train):
    assert read(train(odd_column(1.234, 2.345, 5, 7.891)))[1][0] == ("x", 1.234, 7.891)


SURVEY_FLAGS = ("--x", 3, "--y", "arm span", "--label", "sport", "--classes", "football")


def test_units_are_converted_to_the_headings(train):
    report = train(survey("1.75 m", "146cm"), *SURVEY_FLAGS)
    assert read(report)[1][0] == ("How tall are you? (no shoes, in cm)", 146, 175)


def test_a_bare_slip_is_pointed_out_and_never_changed(train):
    report = train(survey(150, "1.70"), *SURVEY_FLAGS)
    assert 'row 3, column How tall are you? (no shoes, in cm): "1.70" is far' in report["notes"]
    assert report["inputs"][0]["min"] == 1.7
    assert train(survey(150, "1.70"), *SURVEY_FLAGS, "--skip-odd")["skipped_rows"] == 1


def test_several_slips_in_one_unit_are_pointed_out(train):
    assert train(survey(*["1.55", "1.62", "1.70"] * 2), *SURVEY_FLAGS)["notes"].count("is far") == 6


def test_a_class_survey_opens_whole_after_one_question(sandbox, write):
    sandbox.drop(write(survey(153, "169cm", "1.68 m", "1.62 m")))
    sandbox.key("Enter")
    data = sandbox.experiment.data
    assert sum(data.class_counts) == 28 and data.axes[1].name == "Arm span"


FLAWED = [HEADER, [1, "#DIV/0!", "flat"], *STONES, [3, "#DIV/0!", "round"], ["o.5", "O.3", "flat"]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", csv(*FLAWED)),
        ("t.xlsx", xlsx(FLAWED)),
        ("t.xls", xls(FLAWED)),
        ("t.ods", ods(FLAWED)),
    ],
    ids=["csv", "xlsx", "xls", "ods"],
)
def test_odd_cells_are_all_named_in_every_format_and_can_be_skipped(train, name, content):
    notes = train(content, name=name)["notes"]
    places = ["row 2, column mass", "row 15, column mass", "16, column length", "16, column mass"]
    assert [place in notes for place in places] == [True] * 4 and "--skip-odd" in notes
    report = train(content, "--skip-odd", name=name)
    assert (read(report), report["skipped_rows"]) == (RIGHT, 3)


def test_a_mistyped_last_row_is_no_footnote(train):
    rows = [[f"{kind} stone", a, b] for a, b, kind in STONES]
    assert (
        '"o.5" is not' in train(csv(["c", "x", "y"], *rows, ["flat stone", "o.5", "O.3"]))["notes"]
    )


def test_odd_cells_are_corrected_or_skipped_in_the_preview(sandbox, write):
    sandbox.drop(write(csv(*FLAWED)))
    assert "Odd cells: 4" in sandbox.text and not sandbox.find("Use these points")
    assert not sandbox.layout_faults()
    sandbox.click("odd-2-mass", "Type a number")
    sandbox.enter("33,5")
    sandbox.key("Esc")
    assert "Drop your corrections?" in sandbox.text
    sandbox.click("Carry on", "Skip these rows", "Use these points")
    tally = sandbox.experiment.data.tally
    assert (tally.usable_rows, tally.skipped_rows, tally.inputs[1].min) == ((7, 6), 2, 33.5)
    sandbox.click("More", "File", "Table options…")
    assert "Row 2: #DIV/0! → 33.5" in sandbox.text


def test_na_can_be_a_class(train):
    content = csv(["x", "y", "region"], *([i, i * i, ["NA", "EU", "AS"][i % 3]] for i in range(30)))
    assert "may be a class" in train(content)["notes"]
    report = train(content, "--classes", "NA,EU")
    assert (report["classes"], report["skipped_rows"]) == ({"NA": 10, "EU": 10}, 0)


def test_the_sheet_is_named_and_can_be_chosen(train, write, sandbox):
    content = book(new=[HEADER, *STONES[2:]], old=[HEADER, *STONES])
    assert 'the sheet "old".\nThere is a table in "new"' in train(content, name="t.xlsx")["notes"]
    assert train(content, "--sheet", "NEW", name="t.xlsx")["classes"] == {"flat": 4, "round": 6}
    assert 'no sheet "newer"' in train(content, "--sheet", "newer", name="t.xlsx")["notes"]
    sandbox.drop(write(content, "t.xlsx"))
    sandbox.click("Sheet right", "Header row right", "Header row left", "Use these points")
    assert sandbox.experiment.data.class_counts == (4, 6)


@pytest.mark.parametrize("form", ["old Excel", "another suffix"])
def test_the_window_opens_what_train_does(sandbox, write, form):
    sandbox.drop(write(*FORMS[form][::-1]))
    assert sandbox.experiment.data.class_counts == (6, 6)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (csv(HEADER, "ccd", ["", "", "class"], *STONES, separator="\t"), "Orange"),
        ("@relation s\n@attribute a numeric\n@data\n" + csv(*STONES), "ARFF"),
    ],
)
def test_other_programs_formats_are_refused_by_name(train, content, name):
    assert name in train(content)["notes"]


def test_many_classes_can_be_chosen_from(sandbox, write):
    sandbox.drop(
        write(csv(["family", "x", "y"], *([f"f{i % 60}", i, i % 7 * 1.5] for i in range(180))))
    )
    sandbox.click("predict-right", "classes", "class-f0", "class-f1")
    sandbox.click("Use these points")
    assert sandbox.experiment.data.class_names == tuple(f"f{n}" for n in range(10, 18))


@pytest.mark.parametrize(
    "before",
    [
        {"Sample ID": lambda i: 70_001 + 3571 * i % 9000},
        {"broke": lambda i: i % 2, "grade": lambda i: i % 3},
    ],
)
def test_the_preview_starts_on_measurements(sandbox, write, before):
    rows = ([*(make(i) for make in before.values()), *row] for i, row in enumerate(STONES))
    sandbox.drop(write(csv([*before, *HEADER], *rows)))
    assert "↑ mass" in sandbox.text and "length →" in sandbox.text


def skewed(shift=0):
    logs = np.random.default_rng(1).normal((8, 12), 1.7, (80, 2))
    rows = ([*np.exp(row).round() - shift, ["low", "high"][int(row[0] > 7.3)]] for row in logs)
    return csv(["income", "people", "kind"], *rows)


@pytest.mark.parametrize("shift", [0, 500], ids=["positive", "with negatives"])
def test_a_skewed_column_is_logarithmic_in_training_axes_and_exports(
    train, write, sandbox, home, shift
):
    assert train(skewed(shift))["test_accuracy"] >= 0.88
    sandbox.drop(write(skewed(shift)))
    assert "income, log scale →" in sandbox.text and " 10k " in sandbox.text
    sandbox.key(*"SSSS" * 3)
    sandbox.click("More", "File", "As Python")
    predict = runpy.run_path(str(*home.saved.glob("*.py")))["predict"]
    whole, (x, y) = sandbox.experiment.trainer.whole, sandbox.experiment.data.axes
    whole.forward()
    own = {tuple(map(float, line.split(",")[:2])) for line in skewed(shift).splitlines()[1:]}
    values = [(round(x.value(a)), round(y.value(b))) for a, b, _ in whole.points.rows()]
    assert set(values) <= own
    assert [predict(*pair) for pair in values] == pytest.approx(whole.probabilities(), abs=1e-5)


def test_an_exported_network_agrees_on_a_far_out_row(sandbox, write, home):
    sandbox.drop(write(csv(HEADER, *STONES, *STONES, [3, 1_250_000, "round"])))
    if sandbox.stack.dialogs:
        sandbox.click("Use these points")
    sandbox.key(*"SSSS" * 3)
    sandbox.click("More", "File", "As Python")
    predict = runpy.run_path(str(*home.saved.glob("*.py")))["predict"]
    from nnsim.game.worked_example import WorkedExample

    points = sandbox.experiment.data.train + sandbox.experiment.data.test
    shown = WorkedExample(
        sandbox.experiment.network, points.xy[points.xy[:, 1].argmax()]
    ).probability
    assert predict(3, 1_250_000) == pytest.approx(shown, abs=1e-5)


@given(st.lists(st.floats(-1e100, 1e100) | st.floats(0.001, 1e6), min_size=1, max_size=30))
def test_any_column_fits_the_plane_in_order_and_comes_back(numbers):
    from nnsim.game.axes import Axis

    values = np.sort(numbers)
    axis = Axis.fitted("v", values)
    spots = axis.coordinate(values)
    assert axis.is_sound and np.abs(spots).max() < 2.77 and (np.diff(spots) >= 0).all()
    slack = 1e-12 * (np.abs(values).max() if axis.scale == "linear" else axis.knee) + 1e-99
    assert [axis.value(spot) for spot in spots] == pytest.approx(values, rel=1e-9, abs=slack)


def test_a_high_score_on_noise_is_called_guessing(nnsim, train, write):
    spots = np.random.default_rng(2).uniform(0, 10, (200, 2)).round(1)
    content = csv(
        HEADER, *([*spot, "whole" if i % 20 else "cracked"] for i, spot in enumerate(spots))
    )
    assert train(content)["baseline"] == 0.95
    assert 'no better than always guessing "whole"' in nnsim("train", "--data", write(content))[1]


def repeated(rows, columns, text="x"):
    opening = f'<table:table-cell office:value-type="string"{columns}>'
    cell = f"{opening}<text:p>{text}</text:p></table:table-cell>"
    return f"<table:table-row{rows}>{cell}</table:table-row>"


def far_xlsx(place):
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = workbook.active[place] = 1
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def shared_text_bomb():
    rows = "".join(f'<row r="{r}"><c r="A{r}" t="s"><v>0</v></c></row>' for r in range(1, 9000))
    texts = f"<sst><si><t>{'a' * 900_000}</t></si></sst>"
    return zipped({"xl/sharedStrings.xml": texts, "xl/worksheets/sheet1.xml": f"<sheetData>{rows}"})


GAP = '<table:table-row table:number-rows-repeated="1047990"><table:table-cell/></table:table-row>'
TOO_MUCH = {
    "far.ods": (
        lambda: ods(STONES, GAP + repeated("", ' table:number-columns-repeated="86"')),
        "reaches to CH",
    ),
    "rows.ods": (
        lambda: ods(STONES, repeated(' table:number-rows-repeated="900000"', "")),
        "200,000 rows",
    ),
    "spaces.ods": (
        lambda: ods(STONES, repeated("", "", '<text:s text:c="2000000000"/>')),
        "200 MB",
    ),
    "far.xlsx": (lambda: far_xlsx("W1048576"), "reaches to W1048576"),
    "text.xlsx": (shared_text_bomb, "200 MB"),
    "far.xls": (lambda: xls(STONES, (65535, 255)), "5,000,000 cells"),
    "wide.csv": (lambda: csv(*[range(20_000)] * 5), "1,000 columns"),
    "line.csv": (lambda: "10," * 16_000_000, "1,000 columns"),
    "cells.csv": (lambda: ("10," * 99 + "10\n") * 160_000, "5,000,000 cells"),
    "empty.csv": (lambda: "\n" * 50_000_000, "counting empty ones"),
    "key.toml": (lambda: ".".join("a" * 40_000) + " = 1", "too many dotted parts"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="it caps the memory as Linux does")
@pytest.mark.parametrize("name", TOO_MUCH)
def test_too_much_is_refused_within_a_gigabyte(write, name):
    import resource

    make, limit = TOO_MUCH[name]
    command = ["check"] if name.endswith("toml") else ["train", "--data"]
    done = subprocess.run(
        [sys.executable, Path(__file__).parent.parent / "main.py", *command, write(make(), name)],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
        capture_output=True,
        text=True,
        check=False,
        timeout=60,
    )
    assert done.returncode in (1, 2) and name in done.stderr and limit in done.stderr


def test_a_header_with_only_overfull_rows_under_it_is_refused_by_name():
    work = TableImport(TableFile("t.csv", b"1,2,a\n3,4,b\n5,6,a\n1,2,3,4,5\n"), 1)
    work.lay_out(Layout(header_row=3))
    assert "no data under the header in row 3" in str(work.problem)
