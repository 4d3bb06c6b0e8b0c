"""The marks as a table, with a row for each pupil's level or lesson."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from nnsim.files.lessons import Lesson, lessons
from nnsim.files.levels.results import Player, question_key
from nnsim.files.marking.markbook import Markbook
from nnsim.files.marking.pupils import Pupil
from nnsim.game.levels.replay import Verdict
from nnsim.messages import NO_TEXT, Text, _, authored, joined

DIFFERS = _("the recorded moves do not lead to this network in these steps")


class Grade(NamedTuple):
    student: str
    level: str = ""
    stars: int | None = None
    accuracy: float | None = None
    steps: int | None = None
    attempts: int | None = None
    note: str = ""
    replay: str = ""
    weights: int | None = None
    changed: str = ""
    prediction: str = ""
    explanation: str = ""


# For people. A CSV file has the fields' own names, in every language.
HEADINGS = (
    _("student"),
    _("level"),
    _("stars"),
    _("accuracy"),
    _("steps"),
    _("attempts"),
    _("note"),
    _("replay"),
    _("weights"),
    _("changed"),
    _("prediction"),
    _("explanation"),
)
VERDICTS: dict[str, Text] = {
    Verdict.CONFIRMED: _("confirmed"),
    Verdict.BY_HAND: _("by hand"),
    Verdict.UNRECORDED: _("not recorded"),
    Verdict.TOO_LONG: _("too long"),
    Verdict.TOO_SENSITIVE: _("too sensitive"),
    Verdict.DIFFERS: _("differs"),
}
FIRST_COLUMNS = Grade._fields[:7]  # those that are printed, and that every release has had


class Quizzed(NamedTuple):
    question: Text
    chosen: Text
    is_right: bool

    @property
    def verdict(self) -> Text:
        text = _("Right: “{answer}”") if self.is_right else _("Wrong: “{answer}”")
        return text.of(answer=self.chosen)


def quizzed(player: Player, lesson: Lesson) -> list[Quizzed]:
    """The first answer that they gave to each of its questions."""
    found = []
    for page in (each for each in lesson.pages if each.options):
        given = player.reply(question_key(lesson, page))
        options = {str(number): option for number, option in enumerate(page.options)}
        if given in options:
            right = given == str(page.answer)
            found.append(Quizzed(authored(page.text), authored(options[given]), right))
    return found


def lesson_mark(player: Player, lesson: Lesson) -> Text:
    if answers := quizzed(player, lesson):
        right = sum(each.is_right for each in answers)
        return _("{right} of {count} right", right=right, count=len(answers))
    return _("read") if lesson.name in player.lessons else NO_TEXT


def quiz_in_words(player: Player, lesson: Lesson) -> Text:
    answers = (each.verdict for each in quizzed(player, lesson))
    return joined(answers) or _("Read, with no answer given.")


def grades(book: Markbook, keys: Collection[str] | None = None) -> list[Grade]:
    """With `keys`, only those levels and lessons. Files that were not read come last."""
    rows = []
    for pupil in book.pupils:
        own = [grade for key, grade in _rows_of(pupil) if keys is None or key in keys]
        nothing = joined([_("no level played yet"), pupil.note], "; ")
        rows += own or [Grade(pupil.name, note=str(nothing))]
    problems = (_("not read: {problem}", problem=str(e).splitlines()[0]) for e in book.problems)
    return rows + [Grade("", note=str(each)) for each in problems]


def _rows_of(pupil: Pupil) -> Iterator[tuple[str, Grade]]:
    player = pupil.player
    for key, cell in pupil.cells.items():
        work, level = cell.work, cell.work.level
        differs = DIFFERS if work.verdict is Verdict.DIFFERS else NO_TEXT
        yield (
            key,
            Grade(
                pupil.name,
                str(level.data.say(level.title)) if level else work.result.title,
                work.stars,
                work.accuracy,
                work.result.steps,
                cell.attempts,
                str(joined([cell.note, differs, pupil.note], "; ")),
                work.verdict or "",
                len(work.result.parameters),
                str(work.changes),
                player.reply(f"predict/{key}"),
                player.reply(f"explain/{key}"),
            ),
        )
    for name, lesson in lessons().items():
        if quizzed(player, lesson):
            title = _("Lesson: {title}", title=authored(lesson.title))
            yield (
                f"learn/{name}",
                Grade(pupil.name, str(title), note=str(quiz_in_words(player, lesson))),
            )
