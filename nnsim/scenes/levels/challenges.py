"""The level map with its players, other packs and handing in."""

from functools import partial
from pathlib import Path

from pygame import FRect

from nnsim.dialogs.players import name_prompt, player_button, settle_name, who_is_playing
from nnsim.files.levels.packs import Entry, Pack, campaign
from nnsim.files.levels.results import Player, encode_player
from nnsim.input.actions import Intent
from nnsim.scenes.levels.map import LevelMap
from nnsim.storage.outbox import Folder
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.dialogs import Message
from nnsim.ui.effects import Effect, Go
from nnsim.ui.layout import cut_bottom, cut_left
from nnsim.ui.widgets import button


class Challenges(LevelMap):
    def enter(self, argument: Pack | Player | None) -> Effect:
        roster = self.shell.storage.roster
        if isinstance(argument, Player):
            return self._offer_to_carry_on(argument)
        onward = super().enter(argument)
        return onward if roster.has_chosen else who_is_playing(roster, onward)

    def items(self) -> list[Entry | Path]:
        return [*self.pack.entries, *self.pack.inner_packs]

    def draw_surround(self, ui: Ui, bar: FRect, room: FRect) -> FRect:
        storage = self.shell.storage
        player_button(ui, bar, storage.roster)
        footer = cut_bottom(room, theme.TARGET)
        is_campaign, is_own = self.pack.path == campaign().path, self.pack.title == "My levels"
        button(ui, cut_left(footer, 120), "Campaign", Go("levels", campaign()), chosen=is_campaign)
        button(ui, cut_left(footer, 120), "My levels", self._own_levels, chosen=is_own)
        button(ui, cut_left(footer, 110), "Open", Intent.OPEN, icon="folder")
        hand_in = self._hand_in if storage.roster.current.results else None
        button(ui, cut_left(footer, 150), "Hand in results", hand_in)
        return footer

    def _own_levels(self) -> Effect:
        return Go("levels", self.shell.storage.own_levels())

    def _offer_to_carry_on(self, visitor: Player) -> Effect:
        return Message(
            f"Are you {visitor.student}?",
            "This file was made with Hand in results. If it is yours, you can carry on here "
            "with its stars.\n\nTo mark it, use the command nnsim grade.",
            [("No", Go("levels")), ("Yes, carry on", partial(self._carry_on, visitor))],
            cancel=Go("levels"),
        )

    def _carry_on(self, visitor: Player) -> Effect:
        roster = self.shell.storage.roster
        if roster.key_of(visitor) in roster.players():
            return partial(roster.welcome, visitor)
        as_known, as_new = partial(roster.welcome, visitor), lambda _: roster.welcome(visitor)
        return settle_name(roster, visitor.student, as_known, as_new)

    def _hand_in(self) -> Effect:
        storage, roster = self.shell.storage, self.shell.storage.roster
        if roster.current.is_guest:
            return name_prompt("Type your name, for the teacher", self._name_the_guest)
        data = encode_player(roster.hand_in())
        parcel = storage.outbox.send(Folder.RESULTS, roster.hand_in_name(), ".json", data)
        if not parcel.where:
            return Message("Your file is not ready yet", parcel.news)
        text = (
            f"{parcel.where}\n\nIt holds your best try at every level. "
            "To carry on at another computer, open it there."
        )
        return Message("Give this file to your teacher", text)

    def _name_the_guest(self, name: str) -> Effect:
        roster = self.shell.storage.roster

        def as_known(key: str) -> Effect:
            roster.become(key)
            return self._hand_in

        def as_new(free: str) -> Effect:
            roster.rename(roster.key, free)
            return self._hand_in

        return settle_name(roster, name, as_known, as_new)
