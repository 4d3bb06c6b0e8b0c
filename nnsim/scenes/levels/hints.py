"""Help with a level: its hints one at a time, and what the numbers say is wrong."""

from nnsim.game.diagnosis import diagnose
from nnsim.game.experiment import Experiment
from nnsim.game.levels.level import Level
from nnsim.messages import NO_TEXT, Text, _, joined
from nnsim.ui.dialogs import Answer, MessageBox
from nnsim.ui.effects import Call, Effect

GOT_IT = Answer("got-it", _("Got it"))


def diagnosis_of(experiment: Experiment) -> Text:
    """One whose cure is locked would only mislead."""
    found = diagnose(experiment)
    is_of_use = found and (not found.remedy or experiment.allows(found.remedy))
    return found.text if found and (is_of_use or experiment.diverged) else NO_TEXT


class Hints:
    def __init__(self, level: Level) -> None:
        self._level, self._seen = level, 1

    def show(self, diagnosis: Text, count: int = 1) -> Effect:
        level = self._level
        if not level.hints:
            text = diagnosis or _("Its numbers show no fault so far. Let it train, and ask again.")
            return MessageBox(_("Diagnosis"), text, [GOT_IT])
        seen = self._seen = max(self._seen, count)
        explain = Call(MessageBox, _("Diagnosis"), diagnosis, (GOT_IT,))
        another = Call(self.show, diagnosis, seen + 1)
        answers = [
            *[Answer("diagnosis", _("Diagnosis"), explain)] * bool(diagnosis),
            *[Answer("another-hint", _("Another hint"), another)] * (seen < len(level.hints)),
            GOT_IT,
        ]
        title = _("Hint {number} of {count}", number=seen, count=len(level.hints))
        return MessageBox(title, joined(map(level.data.say, level.hints[:seen]), "\n\n"), answers)
