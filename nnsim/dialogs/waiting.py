"""Shows how a long job is getting on."""

from collections.abc import Callable
from dataclasses import dataclass, field

from nnsim.files.problems import FileProblem
from nnsim.game.jobs import Job, advanced
from nnsim.input.actions import Intent
from nnsim.messages import Text, _
from nnsim.ui.canvas import Screen
from nnsim.ui.dialogs import Answer, Dialog, answer_row, dialog_box, failure
from nnsim.ui.effects import Close, Effect
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.labels import Label
from nnsim.ui.layout import Node
from nnsim.ui.styles import STORY


@dataclass(eq=False)
class Waiting(Dialog):
    """What the job returns is carried out. One that ends within its first frame is never seen."""

    title: Text
    job: Job[Effect]
    progress: Text = field(default_factory=lambda: _("Step {done:,}"))
    stop: Answer = field(default_factory=lambda: Answer("stop", _("Stop")))
    _step: int = 0
    _shown: int = 0

    def work(self, has_time: Callable[[], bool]) -> Effect:
        try:
            self._step = advanced(self.job, has_time)
        except StopIteration as end:
            return Close(end.value)
        except FileProblem as problem:
            return Close(failure(problem))
        return None

    def on_intent(self, intent: Intent) -> Effect:
        return Close(self.stop.then) if intent is Intent.BACK else None

    def update(self, frame: Frame) -> None:
        if frame.is_turn(Turn.NUMBERS) or not self._shown:
            self._shown = self._step

    def layout(self, screen: Screen) -> Node:
        progress = Label(self.progress.of(done=self._shown), STORY)
        return dialog_box(self.title, progress, answer_row([self.stop]), width=560)
