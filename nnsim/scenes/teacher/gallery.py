"""A class's solutions to one level, side by side for a projector. Names are hidden at first."""

from collections import Counter

from nnsim.files.lessons import Lesson
from nnsim.files.levels.results import question_key
from nnsim.files.marking.markbook import Heading
from nnsim.files.marking.pupils import Pupil
from nnsim.game.own_words import shortened
from nnsim.messages import Text, _, authored, joined, verbatim
from nnsim.scenes.base import Scene, page
from nnsim.scenes.teacher.work_dialog import work_dialog
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.effects import Call, Effect
from nnsim.ui.figures.keys import line_in_room, name_in_room
from nnsim.ui.figures.stills import anatomy, boundary
from nnsim.ui.labels import Label, meter, number, stars
from nnsim.ui.layout import SPRING, Card, Column, Node, Pad, Rest, Row, Share, Wide
from nnsim.ui.paging import Paged, PagedGrid
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, HEADING, LEAD, READING, STORY
from nnsim.ui.widgets import Button, Pressable, choices

VIEWS = {
    "boundaries": _("Boundaries"),
    "networks": _("Networks"),
    "predict": _("Predictions"),
    "explain": _("Explanations"),
}
COARSE = 64


class Gallery(Scene):
    name = "gallery"

    def show(self, pupils: tuple[Pupil, ...], heading: Heading) -> Effect:
        def rank(pupil: Pupil) -> tuple[object, ...]:
            """Not by name, or the order would give names away."""
            result = pupil.cells[heading.key].work.result
            return (
                -pupil.cells[heading.key].work.stars,
                len(result.parameters),
                result.steps,
                pupil.sources,
            )

        self._all, self._heading = pupils, heading
        self._pupils = sorted((each for each in pupils if heading.key in each.cells), key=rank)
        self._view, self._shows_names = "boundaries", False
        return None

    def _look_at(self, view: str) -> None:
        self._view = view

    def _toggle_names(self) -> None:
        self._shows_names ^= True

    def _name(self, index: int) -> Text:
        hidden = _("Solution {number}", number=index + 1)
        return verbatim(self._pupils[index].name) if self._shows_names else hidden

    def _open(self, index: int) -> Effect:
        return work_dialog(self._pupils[index], self._heading, self._name(index), True)

    def layout(self, screen: Screen) -> Node:
        heading, level, count = self._heading, self._heading.level, len(self._pupils)
        title = verbatim(shortened(str(heading.title), 40))
        if heading.lesson:
            return page(title, Node(), Pad(Card(_votes(heading.lesson, self._all), 30, 20), 8, 8))
        if not count:
            return page(
                title, Node(), Label(_("No one has played this yet."), READING, theme.DIM, "centre")
            )
        offered = [
            view for view in VIEWS if getattr(level, view, view in ("boundaries", "networks"))
        ]
        tabs = choices((v, VIEWS[v], Call(self._look_at, v), v == self._view) for v in offered)
        sign = "tick" if self._shows_names else "ring"
        names = Button(
            "show-names",
            _("Show names"),
            Call(self._toggle_names),
            icon=sign,
            chosen=self._shows_names,
        )
        question = level.data.say(getattr(level, self._view, "")) if level else None
        across = (2 if screen.upright else 4) if count > 3 else count
        height = 294 if count > across or screen.upright else 440
        if question:
            across, height = 2 - screen.upright, round(52 + 6 * STORY.pitch)
        tiles = PagedGrid(self._view, count, self._tile, across, height, [tabs])
        asked = Label(question, READING.strong) if question else None
        return page(title, Row(SPRING, names), Pad(Column(asked, Rest(tiles)), 8, 4))

    def _tile(self, index: int) -> Node:
        face = _face(self._pupils[index], self._heading, self._name(index), self._view)
        return Pressable(Pad(face, 10, 6), f"solution-{index + 1}", Call(self._open, index))


@panel
def _face(pupil: Pupil, heading: Heading, name: Text, view: str) -> Node:
    work = pupil.cells[heading.key].work
    top = Row(Share(name_in_room(str(name), HEADING)), stars(20, work.stars, heading.possible))
    if view in ("predict", "explain"):
        given = pupil.player.reply(f"{view}/{heading.key}")
        return Column(top, Rest(Label(verbatim(given) or _("No answer."), STORY)), gap=2)
    picture: Node = Label(_("made on a different version of the level"), LEAD, theme.DIM, "centre")
    if work.moment:
        picture = (
            boundary(work.moment, COARSE)
            if view == "boundaries"
            else Pad(anatomy(work.moment, False), 16)
        )
    size = _(
        "Weights: {weights:,}. Steps: {steps:,}.",
        weights=len(work.result.parameters),
        steps=work.result.steps,
    )
    line = size if view == "networks" else work.changes
    return Column(top, Rest(picture), line_in_room(line, BODY, theme.DIM), gap=4)


@panel
def _votes(lesson: Lesson, pupils: tuple[Pupil, ...]) -> Node:
    """How the class answered each of its questions."""
    parts: list[Node] = []
    for quiz in (each for each in lesson.pages if each.options):
        votes = Counter(pupil.player.reply(question_key(lesson, quiz)) for pupil in pupils)
        lines = []
        for index, option in enumerate(quiz.options):
            is_right, count = index == quiz.answer, votes[str(index)]
            words = joined([authored(option), _("(right)")]) if is_right else authored(option)
            bar = meter(count / len(pupils), theme.GOOD if is_right else theme.LOSS, 22)
            lines.append(
                Row(
                    Share(Label(words, READING)),
                    Share(bar),
                    Wide(number(str(count), READING), 50),
                    gap=20,
                )
            )
        parts.append(Column(Label(authored(quiz.text), READING.strong), *lines, gap=16))
    return Paged("votes", *parts, gap=30)
