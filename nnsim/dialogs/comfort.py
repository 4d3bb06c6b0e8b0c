"""The language, the size of text, and the theme."""

from dataclasses import dataclass

from nnsim.files.languages import languages, own_name
from nnsim.input.actions import Intent
from nnsim.messages import Language, _, local, verbatim
from nnsim.storage.preferences import Preferences
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.dialogs import OK, Dialog, answer_row, dialog_box
from nnsim.ui.effects import Call, Close, Effect
from nnsim.ui.labels import Label
from nnsim.ui.layout import Node
from nnsim.ui.paging import Paged
from nnsim.ui.styles import HEADING, TEXT_SIZES, Display
from nnsim.ui.widgets import caption, choices

THEMES = {"dark": _("Dark"), "light": _("Light, high contrast")}


def _choose_language(preferences: Preferences, code: str) -> None:
    preferences.language = code


def language_row(preferences: Preferences) -> Node:
    options = (
        (
            f"language-{code}",
            verbatim(own_name(code)),
            Call(_choose_language, preferences, code),
            code == Language.code,
        )
        for code in languages()
    )
    return choices(options, HEADING)


@dataclass(eq=False)
class Comfort(Dialog):
    preferences: Preferences

    def on_intent(self, intent: Intent) -> Effect:
        return Close() if intent in (Intent.COMFORT, Intent.BACK) else None

    def _choose_size(self, percent: int) -> None:
        self.preferences.text_size = percent

    def _choose_theme(self, name: str) -> None:
        self.preferences.theme = name

    def layout(self, screen: Screen) -> Node:
        sizes = (
            (
                f"text-{each}",
                verbatim(local(f"{each}%")),
                Call(self._choose_size, each),
                each == Display.text_size,
            )
            for each in TEXT_SIZES
        )
        themes = (
            (name, label, Call(self._choose_theme, name), Display.is_light == (name == "light"))
            for name, label in THEMES.items()
        )
        origin = _("The translations are model-made, and no native speaker has reviewed them.")
        body = Paged(
            "message",
            language_row(self.preferences),
            Label(origin, colour=theme.DIM),
            caption(_("Text size")),
            choices(sizes, HEADING),
            caption(_("Colours")),
            choices(themes, HEADING),
        )
        return dialog_box(_("Language and display"), body, Node(), answer_row([OK]), width=860)
