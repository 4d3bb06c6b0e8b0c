"""A worksheet with its answer key. The library escapes every word that is put in."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from string import ascii_uppercase

from htpy import (
    Element,
    Node,
    b,
    body,
    div,
    h1,
    h2,
    head,
    header,
    html,
    li,
    meta,
    ol,
    p,
    section,
    span,
    style,
    table,
    td,
    th,
    title,
    tr,
    ul,
)
from markupsafe import Markup

from nnsim.files.assets import asset
from nnsim.files.disk import read_bytes
from nnsim.files.exports import LARGEST
from nnsim.files.lessons import Lesson, Page
from nnsim.files.levels.setting_work import Item
from nnsim.files.problems import FileProblem
from nnsim.game.jobs import Job, counted
from nnsim.game.levels.level import Level
from nnsim.game.levels.referee import Outcome
from nnsim.game.levels.retelling import scores_in_words, solution_in_words
from nnsim.game.levels.solutions import played
from nnsim.game.levels.task import demands
from nnsim.messages import Language, Text, _, authored
from nnsim.printing.drawings import drawing

SIGNATURE = meta(name="generator", content="NNSim")
NOTHING_FROM_OUTSIDE = "default-src 'none'; style-src 'unsafe-inline'"
TRIES = 3


def check_own_worksheet(path: Path) -> None:
    if (data := read_bytes(path, LARGEST)) and str(SIGNATURE).encode() not in data[:500]:
        raise FileProblem(_("{path}: this page is not marked as one that NNSim made.", path=path))


def making_worksheet(name: Text, items: Sequence[Item]) -> Job[bytes]:
    """It plays each solution for the key, and yields the number of items that are done."""
    tasks, keys = list[Node](), list[Node]()
    for done, item in enumerate(items):
        number = sum(isinstance(each, Level) for each in items[: done + 1])  # as on the screen
        if isinstance(item, Lesson):
            heading = h2[str(_("Lesson: {title}", title=authored(item.title)))]
            task, key = _lesson(item), _lesson_key(item)
        else:
            heading = h2[f"{number}. {item.data.say(item.title)}"]
            outcome = yield from counted(_solving(item), done)
            task, key = _level(item), _level_key(item, outcome)
        tasks.append(section[heading, task])
        keys.append(section[heading, key])
    advice = _(
        "Print this with Ctrl+P. The answer key starts on a page of its own. It is in this file, "
        "so give pupils paper, and not the file."
    )
    blanks = (span[str(label)] for label in (_("Name"), _("School class"), _("Date")))
    page = html(lang=Language.code)[
        head[
            meta(charset="utf-8"),
            SIGNATURE,
            meta(http_equiv="Content-Security-Policy", content=NOTHING_FROM_OUTSIDE),
            title[str(name)],
            style[Markup(asset("worksheet.css").read_text("utf-8"))],
        ],
        body[
            p(".advice")[str(advice)],
            header[h1[str(name)], div(".blanks")[blanks]],
            tasks,
            div(".key")[h1[str(_("Answer key: {title}", title=name))], keys],
        ],
    ]
    return str(page).encode(errors="replace")


def _solving(level: Level) -> Job[Outcome | None]:
    """None unless it has a solution that wins."""
    with suppress(ValueError):
        if level.solution and (attempt := (yield from played(level, level.solution))).stars:
            return attempt.finish()
    return None


def _labelled(label: Text, words: object) -> Element | None:
    return p[b[str(label)], " ", str(words)] if words else None


def _question(label: Text, words: Text) -> Node:
    return _labelled(label, words), div(".line"), div(".line")


def _level(level: Level) -> Node:
    say = level.data.say
    goals = (
        li[b["★" * each.star or str(_("Rule"))], span[str(each.words)]]
        for each in demands(level, level.secret_limits)
    )
    predict = say(level.predict) or _("What do you think you will need to change, and why?")
    explain = say(level.explain) or _("What made it work in the end?")
    columns = (th[str(each)] for each in (_("Try"), _("What I changed"), _("What happened")))
    tries = (tr[td[number], td, td] for number in range(1, TRIES + 1))
    words = div[p[str(say(level.brief))], ul(".goals")[goals], _question(_("Predict."), predict)]
    return (
        div(".beside")[drawing(level.data), words],
        table[tr[columns], tries],
        _question(_("Explain."), explain),
    )


def _level_key(level: Level, win: Outcome | None) -> Node:
    say = level.data.say
    solution = solution_in_words(level) if win else _("This file has no solution that wins.")
    words = div[
        _labelled(_("One solution."), solution),
        _labelled(_("It gives:"), win and scores_in_words(level, win.measures)),
        _labelled(_("Predict."), say(level.predict)),
        _labelled(_("Explain."), say(level.explain)),
        _labelled(_("Answer."), say(level.answer)),
        _labelled(_("Why it works."), say(level.debrief)),
        _labelled(_("Hints."), " ".join(str(say(hint)) for hint in level.hints)),
    ]
    picture = drawing(win.snapshot.data, win.snapshot.network) if win else None
    return div(".beside")[picture, words]


def _quiz(lesson: Lesson) -> list[Page]:
    return [page for page in lesson.pages if page.options]


def _lesson(lesson: Lesson) -> Node:
    return p[str(authored(lesson.summary))], [
        (p[b[str(authored(page.text))]], ol(type="A")[(li[str(authored(o))] for o in page.options)])
        for page in _quiz(lesson)
    ]


def _lesson_key(lesson: Lesson) -> Node:
    return [
        p[
            f"{authored(page.text)} ",
            b[f"{ascii_uppercase[page.answer]}: {authored(page.options[page.answer])}."],
            f" {authored(page.because)}",
        ]
        for page in _quiz(lesson)
    ]
