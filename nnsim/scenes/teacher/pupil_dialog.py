"""Whose files are whose: merging two names into one pupil, and splitting them again."""

from dataclasses import dataclass
from pathlib import PurePath

from nnsim.files.marking.pupils import Pupil
from nnsim.messages import _, joined, verbatim
from nnsim.scenes.teacher.marking import Marking
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.dialogs import OK, Answer, Dialog, MessageBox, answer_row, dialog_box
from nnsim.ui.effects import Call, Close, Effect, Toast
from nnsim.ui.labels import Label
from nnsim.ui.layout import Node
from nnsim.ui.paging import Paged, PagedGrid
from nnsim.ui.styles import LEAD
from nnsim.ui.widgets import Button


def _merge(marking: Marking, pupils: tuple[Pupil, ...]) -> Effect:
    marking.book.merge(pupils)
    marking.resume()
    return Toast(_("Merged. To undo that, press the name."))


def _split(marking: Marking, pupil: Pupil) -> None:
    marking.book.split(pupil)
    marking.resume()


def _files(pupil: Pupil) -> str:
    return "\n".join(
        f"{each.player.student}: {'/'.join(PurePath(each.path).parts[-2:])}"
        for each in pupil.hand_ins
    )


def merging_namesakes(marking: Marking, skipped: int = 0) -> Effect:
    """Asks about each name in turn."""
    if not (groups := marking.book.namesakes()[skipped:]):
        return None
    text = _(
        "These files have one name, but were made by different players. That happens when a pupil "
        "types their name afresh at another computer. Merged, they keep the best at each level."
    )
    merge = Call(_merge, marking, tuple(groups[0])), Call(merging_namesakes, marking, skipped)
    return MessageBox(
        _("Is {name} one pupil?", name=groups[0][0].hand_ins[-1].player.student),
        joined([text, verbatim("\n".join(map(_files, groups[0])))], "\n\n"),
        [
            Answer(
                "keep-apart",
                _("No, keep them apart"),
                Call(merging_namesakes, marking, skipped + 1),
            ),
            Answer("merge", _("Yes, merge"), merge),
        ],
    )


@dataclass(eq=False)
class PupilDialog(Dialog):
    marking: Marking
    pupil: Pupil

    def layout(self, screen: Screen) -> Node:
        marking, pupil, answers = self.marking, self.pupil, []
        if pupil.sources[1:]:
            answers.append(
                Answer("split", _("Split into separate pupils"), Call(_split, marking, pupil))
            )
        if marking.book.pupils[1:]:
            answers.append(
                Answer("merge-with", _("Merge with another name"), OtherPupils(marking, pupil))
            )
        text = Label(_("The marks are the best from these files:"), LEAD, theme.DIM)
        files = Paged("message", text, Label(verbatim(_files(pupil)), LEAD))
        return dialog_box(
            verbatim(pupil.name), files, Node(), answer_row([*answers, OK]), width=860
        )


@dataclass(eq=False)
class OtherPupils(Dialog):
    marking: Marking
    pupil: Pupil

    def layout(self, screen: Screen) -> Node:
        others = [each for each in self.marking.book.pupils if each is not self.pupil]

        def cell(index: int) -> Node:
            merge = Close(Call(_merge, self.marking, (self.pupil, others[index])))
            return Button(f"other-{index + 1}", verbatim(others[index].name), merge, one_line=True)

        title = _("Which name is also {name}?", name=self.pupil.name)
        return dialog_box(title, PagedGrid("others", len(others), cell, 3), width=860)
