"""Asks who is playing, and lets players be renamed and removed."""

from collections.abc import Callable
from functools import partial
from math import ceil

from pygame import FRect

from nnsim.files.levels.results import Player
from nnsim.input.actions import Intent
from nnsim.storage.roster import Roster
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.dialogs import Dialog, Message, dialog_frame
from nnsim.ui.effects import Close, Effect
from nnsim.ui.layout import cells, cut_bottom, cut_left, cut_right
from nnsim.ui.prompt import Prompt
from nnsim.ui.widgets import Pages, button

ACROSS, MOST_DOWN = 3, 6
LONGEST_NAME = 30


def who_is_playing(roster: Roster, then: Effect = None) -> Effect:
    """However it is answered or closed, `then` follows."""
    roster.refresh()
    dialog = PlayerList(roster, then)
    return dialog if roster.players() else dialog.ask_name(cancel=dialog.play_on)


def name_prompt(title: str, accept: Callable[[str], Effect], offered: str = "") -> Prompt:
    def checked(name: str) -> Effect:
        if not any(map(str.isalnum, name)):
            raise ValueError("A name needs a letter or a digit.")
        return accept(name)

    return Prompt(title, checked, offered, longest=LONGEST_NAME)


def settle_name(
    roster: Roster, name: str, if_known: Callable[[str], Effect], if_new: Callable[[str], Effect]
) -> Effect:
    """Asks whether a player of that name is the same person. `if_new` gets a name that is free."""
    roster.refresh()
    if (key := roster.named(name)) is None:
        return partial(if_new, name)
    other = roster.free_name(name)
    return Message(
        "Have you played here before?",
        f"{name} has played on this computer. If that is someone else, you will be {other}.",
        [("No, I am new", partial(if_new, other)), ("Yes, that is me", partial(if_known, key))],
    )


def player_button(ui: Ui, bar: FRect, roster: Roster) -> None:
    """Takes room from the right of a page's top bar."""
    label = f"Player: {roster.current.student}"
    button(ui, cut_right(bar, 220), label, partial(who_is_playing, roster), name="Player")


class PlayerList(Dialog):
    def __init__(self, roster: Roster, then: Effect) -> None:
        self._roster, self._then, self._pages = roster, then, Pages()

    def on_intent(self, intent: Intent) -> Effect:
        return Close(self.play_on) if intent is Intent.BACK else self._pages.on_intent(intent)

    def play_on(self) -> Effect:
        """With no answer, it is a guest, and never the last player."""
        return self._then if self._roster.has_chosen else self._add("")

    def ask_name(self, cancel: Effect) -> Prompt:
        named = name_prompt("Who is playing? Type your name", self._typed)
        accept = named.accept
        named.accept = lambda name: accept(name) if name else partial(self._add, "")
        named.cancel = cancel
        return named

    def _typed(self, name: str) -> Effect:
        return settle_name(self._roster, name, self._choose, self._add)

    def _add(self, name: str) -> Effect:
        self._roster.add(name)
        return self._then

    def _choose(self, key: str) -> Effect:
        self._roster.choose(key)
        return self._then

    def _edit(self, key: str, player: Player) -> Effect:
        roster, name = self._roster, player.student

        def rename(typed: str) -> None:
            if roster.named(typed) not in (None, key):
                raise ValueError("Another player here has that name.")
            roster.rename(key, typed)

        confirm = Message(
            f"Remove {name}?",
            "Their stars and finished lessons go too. Files that they handed in stay.",
            [("Yes, remove", partial(roster.remove, key)), ("No, keep", None)],
        )
        stars = sum(result.stars for result in player.results)
        return Message(
            name,
            f"Stars: {stars}. Lessons finished: {len(player.lessons)}.",
            [
                ("Remove", confirm),
                ("Rename", name_prompt("New name", rename, name)),
                ("Back", None),
            ],
        )

    def draw(self, ui: Ui) -> None:
        players = list(self._roster.players().items())
        down = min(max(ceil(len(players) / ACROSS), 1), MOST_DOWN)
        inside = dialog_frame(ui, "Who is playing?", 860, 150 + 60 * down)
        footer = cut_bottom(inside, theme.TARGET + 4)
        new = Close(self.ask_name(cancel=self))
        button(ui, cut_left(footer, 200), "New player", new, icon="plus", primary=True)
        button(ui, cut_left(footer, 200), "Play as a guest", Close(partial(self._add, "")))
        shown = self._pages.draw(ui, footer, players, ACROSS * MOST_DOWN)
        for cell, (key, player) in zip(cells(inside, ACROSS, down), shown, strict=False):
            name, edit = player.student, partial(self._edit, key, player)
            place = cut_right(cell, theme.TARGET, 2)
            is_playing = key == self._roster.key and self._roster.has_chosen
            choose = Close(partial(self._choose, key))
            button(ui, cell, name, choose, name=f"player {name}", size=18, chosen=is_playing)
            button(ui, place, "", edit, icon="pencil", name=f"edit {name}", hint="Rename or remove")
