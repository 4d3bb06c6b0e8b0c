"""Which of a table's columns are fit to be inputs, and which only say who or when."""

import re

from nnsim.core.heads import MAX_INPUTS
from nnsim.files.tables.cells import cell_text
from nnsim.files.tables.columns import NO_CLASS, NUMBERING, SAMPLE, Column
from nnsim.files.tables.numbers import is_missing
from nnsim.files.tables.table import Table
from nnsim.messages import NO_TEXT, Text, _

MOST_WORDS = 20
USUAL_WORDS = 12  # a column with more is used only if it is asked for
MOST_MISSING = 0.2  # each gap costs a whole row
ADDRESS = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
DATE = re.compile(
    r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}:\d\d:\d\d"
    r"|(\d{1,2}\w{0,2}[-. ]+[^\W\d]{3,9}|[^\W\d]{3,9}\.? \d{1,2}\w{0,2})[-., ]+\d{2,4}\b"
)
# In headings, as whole words.
PERSONAL = re.compile(
    r"(first|last|sur|full|nick|user|vor|nach)?names?|nombre|apellidos?|(pré)?nom|ім.я|прізвище"
    r"|initials|e?mail|correo|courriel|phone|telefon|address|postcode|zipcode|id|uid|uuid"
)
PERSON = re.compile(r"(student|pupil|child|person|participant|patient|schüler|élève|alumno)s?")
WHEN = re.compile(r"timestamp|date|datum|fecha|дата|zeitstempel|birthday|birthdate|dob")
# A spreadsheet's count of days, from 2009 to 2036, is a date under a heading such as "Seen on".
SERIAL, MAYBE_WHEN = re.compile(r"4\d{4}([.,]\d+)?$"), re.compile(r"on|at|day|when|time|born")


def _heading_words(column: Column) -> list[str]:
    return re.findall(
        r"[^\W_]+(?:['’][^\W_]+)?", re.sub("([a-z])([A-Z])", r"\1 \2", column.name).casefold()
    )


def _mostly(pattern: re.Pattern[str], column: Column) -> bool:
    cells = [cell_text(cell) for cell in column.cells[:SAMPLE] if cell != ""]
    return 2 * sum(pattern.match(cell[:200]) is not None for cell in cells) > len(cells)


def why_private(column: Column) -> Text:
    """For a column that tells who a row is about, or when it was made."""
    words = _heading_words(column)
    if _mostly(ADDRESS, column):
        return _("e-mail addresses")
    # A heading such as "Letters in your name" stands over real numbers.
    is_about_it = not column.is_numbers or len(words) <= 2
    is_serial = any(map(MAYBE_WHEN.fullmatch, words)) and _mostly(SERIAL, column)
    if is_serial or _mostly(DATE, column) or (is_about_it and any(map(WHEN.fullmatch, words))):
        return _("dates")
    is_person = bool(words and PERSON.fullmatch(words[0])) and words[1:] in ([], ["number"])
    if (
        is_person
        or NUMBERING.search(column.name)
        or (is_about_it and _says_personal(column, words))
    ):
        return _("names or IDs")
    return NO_TEXT


def _says_personal(column: Column, words: list[str]) -> bool:
    """Over numbers, it must be the last word: "name length" is a measurement."""
    said = [word for word in words if word != "number"][-1:] if column.is_numbers else words
    return any(map(PERSONAL.fullmatch, said))


def can_be_input(column: Column) -> bool:
    """Words must repeat, which people's names and addresses do not."""
    return column.is_numbers or (column.has_classes(MOST_WORDS) and not _mostly(ADDRESS, column))


def why_unfit(column: Column) -> Text:
    """Why it is not an input unless someone asks for it."""
    if private := why_private(column):
        return private
    if not column.is_numbers and not column.has_classes(USUAL_WORDS):
        return _("always the same") if len(column.classes) < 2 else _("too many different words")
    sample = column.cells[:: len(column.cells) // (10 * SAMPLE) + 1]
    if column.is_numbers:
        gaps = sum(map(is_missing, sample))
    else:
        gaps = sum(cell_text(cell).casefold() in NO_CLASS - set(column.classes) for cell in sample)
    if gaps > MOST_MISSING * len(sample):
        return _("often empty")
    return _("always the same") if len(set(column.cells)) < 2 else NO_TEXT


def unfitness(column: Column) -> int:
    return bool(why_unfit(column)) + (not can_be_input(column))


def width_of(column: Column) -> int:
    """How many of the network's inputs it makes."""
    return 1 if column.is_numbers or len(column.classes) == 2 else len(column.classes)


def usual_inputs(table: Table, answer: Column) -> tuple[list[Column], dict[Column, Text]]:
    """Every fitting column, and why each of the others is left out."""
    others = [column for column in table.columns if column is not answer]
    left_out = {column: why for column in others if (why := why_unfit(column))}
    counts = [c for c in others if c not in left_out and c.is_numbers and c.is_row_count()]
    # 1, 2, 3… may be days or trials, if there is next to nothing else.
    if len(others) - len(left_out) - len(counts) >= 2:
        left_out |= dict.fromkeys(counts, _("row numbers"))
    room = MAX_INPUTS
    for column in (column for column in others if column not in left_out):
        if (room := room - width_of(column)) < 0:
            left_out[column] = _("past the limit of {most} inputs", most=MAX_INPUTS)
    return [column for column in others if column not in left_out], left_out
