"""Asks who is playing, and lets players be renamed and removed."""

from collections.abc import Callable

from nnsim.files.levels.results import Player
from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, Text, _, verbatim
from nnsim.storage.roster import Roster
from nnsim.ui.canvas import Screen
from nnsim.ui.dialogs import Answer, Dialog, MessageBox, dialog_box
from nnsim.ui.effects import Call, Close, Effect
from nnsim.ui.layout import AtLeast, Node, Row, Share, Wide
from nnsim.ui.paging import PagedGrid
from nnsim.ui.prompt import Prompt
from nnsim.ui.styles import LEAD
from nnsim.ui.widgets import Button

ACROSS = 3
LONGEST_NAME = 30


def who_is_playing(roster: Roster, then: Effect = None) -> Effect:
    """However it is answered or closed, `then` follows."""
    roster.refresh()
    dialog = PlayerList(roster, then)
    return dialog if roster.players() else dialog.ask_name(cancel=Call(dialog.play_on))


def name_prompt(title: Text, accept: Callable[[str], Effect], offered: str = "") -> Prompt:
    def checked(name: str) -> Effect:
        if not any(map(str.isalnum, name)):
            raise ValueError(_("A name needs a letter or a digit."))
        return accept(name)

    return Prompt(title, checked, offered, longest=LONGEST_NAME)


def settle_name(
    roster: Roster, name: str, if_known: Callable[[str], Effect], if_new: Callable[[str], Effect]
) -> Effect:
    """Asks whether a player of that name is the same person. `if_new` gets a name that is free."""
    roster.refresh()
    if (key := roster.named(name)) is None:
        return Call(if_new, name)
    other = roster.free_name(name)
    return MessageBox(
        _("Have you played here before?"),
        _(
            "{name} has played on this computer. If that is someone else, you will be {other}.",
            name=name,
            other=other,
        ),
        [
            Answer("no-i-am-new", _("No, I am new"), Call(if_new, other)),
            Answer("yes-that-is-me", _("Yes, that is me"), Call(if_known, key)),
        ],
    )


def player_button(roster: Roster) -> Node:
    label = _("Player: {name}", name=roster.current.student)
    return Wide(Button("player", label, Call(who_is_playing, roster), one_line=True), 220)


class PlayerList(Dialog):
    def __init__(self, roster: Roster, then: Effect) -> None:
        self._roster, self._then = roster, then

    def on_intent(self, intent: Intent) -> Effect:
        return Close(Call(self.play_on)) if intent is Intent.BACK else None

    def play_on(self) -> Effect:
        """With no answer, it is a guest, and never the last player."""
        return self._then if self._roster.has_chosen else self._add("")

    def ask_name(self, cancel: Effect) -> Prompt:
        named = name_prompt(_("Who is playing? Type your name"), self._typed)
        accept = named.accept
        named.accept = lambda name: accept(name) if name else Call(self._add, "")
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
                raise ValueError(_("Another player here has that name."))
            roster.rename(key, typed)

        confirm = MessageBox(
            _("Remove {name}?", name=name),
            _("Their stars and finished lessons go too. Files that they handed in stay."),
            [
                Answer("yes-remove", _("Yes, remove"), Call(roster.remove, key)),
                Answer("no-keep", _("No, keep")),
            ],
        )
        stars = sum(result.stars for result in player.results)
        return MessageBox(
            verbatim(name),
            _(
                "Stars: {stars}. Lessons finished: {lessons}.",
                stars=stars,
                lessons=len(player.lessons),
            ),
            [
                Answer("remove", _("Remove"), confirm),
                Answer("rename", _("Rename"), name_prompt(_("New name"), rename, name)),
                Answer("back", _("Back")),
            ],
        )

    def layout(self, screen: Screen) -> Node:
        players = list(self._roster.players().items())
        buttons = (
            Button(
                "new-player",
                _("New player"),
                Close(Call(self.ask_name, self)),
                icon="plus",
                primary=True,
            ),
            Button("play-as-a-guest", _("Play as a new guest"), Close(Call(self._add, ""))),
        )
        footer = [AtLeast(button, 200) for button in buttons]
        names = PagedGrid(
            "players", len(players), lambda i: self._cell(*players[i]), ACROSS, 52, footer
        )
        return dialog_box(_("Who is playing?"), names, width=860)

    def _cell(self, key: str, player: Player) -> Node:
        name, is_playing = player.student, key == self._roster.key and self._roster.has_chosen
        choose, edit = Close(Call(self._choose, key)), Call(self._edit, key, player)
        return Row(
            Share(
                Button(
                    f"player-{name}",
                    verbatim(name),
                    choose,
                    style=LEAD.strong,
                    chosen=is_playing,
                    one_line=True,
                )
            ),
            Button(f"edit-{name}", NO_TEXT, edit, icon="pencil", hint=_("Rename or remove")),
            gap=2,
        )
