"""A level's two written questions: a prediction before play, and an explanation after a win."""

from functools import partial

from nnsim.files.levels.results import LONGEST_REPLY
from nnsim.game.levels.level import Level
from nnsim.messages import NO_TEXT, Text, _
from nnsim.storage.roster import Roster
from nnsim.ui.effects import Effect
from nnsim.ui.prompt import Prompt


class Questions:
    """With no `roster`, no one would read the answers, so nothing is asked."""

    def __init__(self, level: Level, roster: Roster | None) -> None:
        self._level, self._roster = level, roster
        self._typed: dict[str, str] = {}  # so that closing the box to look again loses nothing

    @property
    def before(self) -> Text:
        """The question, for as long as it has no answer."""
        return self._unanswered("predict", self._level.predict)

    @property
    def after(self) -> Text:
        return self._unanswered("explain", self._level.explain)

    @property
    def reminder(self) -> Text:
        return _("Predict first: {question}", question=self.before) if self.before else NO_TEXT

    @property
    def has_explained(self) -> bool:
        return bool(self._level.explain and self._given("explain"))

    @property
    def has_predicted(self) -> bool:
        return bool(self._level.predict and self._given("predict"))

    def ask_for_prediction(self) -> Effect:
        return self._prompt("predict", _("Predict first"), self._level.predict, None)

    def ask_for_explanation(self, then: Effect) -> Effect:
        return self._prompt("explain", _("Explain in a sentence"), self._level.explain, then)

    def _given(self, kind: str) -> str:
        return self._roster.current.reply(f"{kind}/{self._level.key}") if self._roster else ""

    def _unanswered(self, kind: str, question: str) -> Text:
        is_open = question and self._roster and not self._given(kind)
        return self._level.data.say(question) if is_open else NO_TEXT

    def _prompt(self, kind: str, title: Text, question: str, then: Effect) -> Prompt:
        def accept(text: str) -> Effect:
            if not (text and self._roster):
                raise ValueError(_("Type a few words. A guess is fine."))
            self._roster.reply(f"{kind}/{self._level.key}", text)
            return then

        return Prompt(
            title,
            accept,
            self._typed.get(kind, self._given(kind)),
            longest=LONGEST_REPLY,
            on_change=partial(self._typed.__setitem__, kind),
            about=self._level.data.say(question),
        )
