"""One pupil's work on one level or lesson."""

from collections.abc import Callable
from dataclasses import dataclass

from nnsim.files.marking.markbook import Heading
from nnsim.files.marking.pupils import Cell, Pupil
from nnsim.files.marking.rows import quizzed
from nnsim.game.levels.replay import Verdict
from nnsim.game.levels.retelling import settings_in_words
from nnsim.messages import NO_TEXT, Text, _, headed, joined, plural, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.dialogs import Dialog, MessageBox, dialog_box
from nnsim.ui.effects import Call, Effect
from nnsim.ui.figures.stills import anatomy, labelled_boundary
from nnsim.ui.labels import Label, stars
from nnsim.ui.layout import Card, Column, Node, Rest, Row, Share, halves
from nnsim.ui.numbers import percent
from nnsim.ui.paging import Paged
from nnsim.ui.panel import panel
from nnsim.ui.styles import BUTTON, LEAD

VERDICTS = {
    Verdict.CONFIRMED: _("Replayed: the recorded moves lead to this network, in these steps."),
    Verdict.BY_HAND: _("This level has no training, so the network is all there is to check."),
    Verdict.UNRECORDED: _("The stars are checked. The file has no moves, so its steps are not."),
    Verdict.TOO_LONG: _("The stars are checked. The attempt is too long to replay."),
    Verdict.TOO_SENSITIVE: _(
        "The stars are checked. This training magnifies rounding, so a replay proves nothing."
    ),
    Verdict.DIFFERS: _("Replayed: the recorded moves do not lead to this network in these steps."),
}
OF_THE_NETWORK, OF_TRAINING = ("hidden", "activation"), ("learning_rate", "optimizer")


def work_dialog(pupil: Pupil, heading: Heading, name: Text, is_projected: bool = False) -> Dialog:
    title = headed(name, heading.title)
    if not heading.lesson:
        return WorkDialog(title, pupil, heading, is_projected)
    quiz = quizzed(pupil.player, heading.lesson)
    answers = (joined([each.question, each.verdict], "\n") for each in quiz)
    return MessageBox(title, joined(answers, "\n\n") or _("Read, with no answer given."))


@dataclass(eq=False)
class WorkDialog(Dialog):
    title: Text
    pupil: Pupil
    heading: Heading
    is_projected: bool  # then the class sees it, and not the teacher's answer

    def __post_init__(self) -> None:
        cell = self.pupil.cells.get(self.heading.key)
        self._replay = cell.work.replaying() if cell else None

    def work(self, has_time: Callable[[], bool]) -> Effect:
        """This one need not wait for its turn."""
        while self._replay and has_time():
            if next(self._replay, None) is None:
                return Call(self._stop_replaying)
        return None

    def _stop_replaying(self) -> None:
        self._replay = None

    def layout(self, screen: Screen) -> Node:
        cell = self.pupil.cells.get(self.heading.key)
        facts = _facts(
            self.pupil, self.heading, cell.work.verdict if cell else None, self.is_projected
        )
        if not (cell and (moment := cell.work.moment)):
            return dialog_box(self.title, Rest(facts), tall=True)
        network = Card(anatomy(moment), 12, 10, fill=theme.WELL)
        pictures = halves(labelled_boundary(moment), network, False, (8, 7))
        body = halves(
            pictures, facts, screen.upright, (15, 8) if not screen.upright else (2, 3), 16
        )
        return dialog_box(self.title, Rest(body), width=1256, tall=True)


@panel
def _facts(pupil: Pupil, heading: Heading, verdict: Verdict | None, is_projected: bool) -> Node:
    cell, level, parts = pupil.cells.get(heading.key), heading.level, list[Node | None]()

    def tell(label: Text, words: Text, colour: theme.Colour = theme.TEXT) -> None:
        if words:
            parts.append(
                Column(Label(label, BUTTON, theme.POSITIVE), Label(words, LEAD, colour), gap=0)
            )

    if cell:
        attempts = plural("{count} attempt", "{count} attempts", cell.attempts)
        parts.append(
            Row(stars(28, cell.work.stars, heading.possible), Share(Label(attempts, LEAD)))
        )
    for kind, label in (
        ("predict", _("Predicted: {question}")),
        ("explain", _("Explained: {question}")),
    ):
        question = level.data.say(vars(level)[kind]) if level else NO_TEXT
        given = verbatim(pupil.player.reply(f"{kind}/{heading.key}"))
        tell(label.of(question=question), given or (_("No answer.") if question else NO_TEXT))
    if level and not is_projected:
        tell(_("Your own answer"), level.data.say(level.answer), theme.DIM)
    if cell:
        work = cell.work
        tell(_("Changed"), work.changes)
        tell(_("The network, at the moment that counted"), _network(cell))
        checked = VERDICTS[verdict] if verdict else _("Not replayed.")
        tell(
            _("Checks"),
            joined([cell.note, checked], "\n"),
            theme.WRONG if work.is_flagged else theme.TEXT,
        )
    return Paged("message", *parts, gap=8)


def _network(cell: Cell) -> Text:
    work, told = cell.work, NO_TEXT
    if work.moment:
        settings = work.moment.settings
        names = OF_THE_NETWORK + OF_TRAINING * bool(work.level and work.level.training)
        told = settings_in_words(settings, {name: vars(settings)[name] for name in names})
    size = _(
        "Weights: {weights:,}. Steps: {steps:,}.",
        weights=len(work.result.parameters),
        steps=work.result.steps,
    )
    right = NO_TEXT if work.accuracy is None else _("Right: {share}.", share=percent(work.accuracy))
    return joined([size, right, told])
