"""The level map with its players, other packs and handing in."""

from collections.abc import Sequence
from functools import partial

from nnsim.dialogs.links import folder_answer
from nnsim.dialogs.players import name_prompt, player_button, settle_name, who_is_playing
from nnsim.files.levels.packs import Entry, Pack, campaign
from nnsim.files.levels.progress import Progress
from nnsim.files.levels.results import Player, encode_player
from nnsim.game.levels.level import Level
from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, Text, _, authored, joined, plural, verbatim
from nnsim.scenes.levels.map import LevelMap, Stop
from nnsim.scenes.levels.questions import Questions
from nnsim.storage.outbox import Folder
from nnsim.storage.storage import MY_LEVELS
from nnsim.ui.destinations import ToChallenges
from nnsim.ui.dialogs import OK, Answer, MessageBox
from nnsim.ui.effects import Call, Effect, Leave, Toast
from nnsim.ui.layout import AtLeast, Node
from nnsim.ui.widgets import Button


class Challenges(LevelMap):
    links = True
    _unkept: Sequence[Level] = ()
    _can_resume = False

    @property
    def _is_at_home(self) -> bool:
        return self.pack.path == campaign().path or self.pack.title == MY_LEVELS

    @property
    def address(self) -> str | None:
        return "challenges" if self.pack is campaign() else None

    def show(self, pack: Pack | None, first: Entry | None = None) -> Effect:
        storage, onward = self.services.storage, super().show(pack, first)
        roster = storage.roster
        self._unkept = [] if self._is_at_home else storage.unkept(self.pack.levels)
        if pack and pack.is_listed and not self._is_at_home:
            storage.keep_pack(pack)
        self._can_resume = self._is_at_home and storage.has_last_pack
        return onward if roster.has_chosen else who_is_playing(roster, onward)

    def enter(self) -> Effect:
        return self.show(None)

    def items(self) -> list[Stop]:
        return [*self.pack.steps, *self.pack.inner_packs]

    def bar_button(self) -> Node | None:
        return player_button(self.services.storage.roster)

    def footer(self) -> list[Node]:
        is_campaign, is_own = self.pack.path == campaign().path, self.pack.title == MY_LEVELS
        player = self.services.storage.roster.current
        hand_in = (
            Call(self._hand_in) if player.results or player.lessons or player.replies else None
        )
        is_done = self.pack.is_listed and not Progress.of(self.pack, player.results).upcoming
        keep = Button("keep", _("Keep in My levels"), Call(self._keep))
        resume = Button("last-pack", _("Last pack"), Call(self._resume))
        return [
            AtLeast(
                Button("campaign", _("Campaign"), ToChallenges(campaign()), chosen=is_campaign), 120
            ),
            AtLeast(
                Button("my-levels", _("My levels"), Call(self._own_levels), chosen=is_own), 120
            ),
            AtLeast(Button("open", _("Open"), Intent.OPEN, icon="folder"), 110),
            AtLeast(Button("hand-in-results", _("Hand in results"), hand_in, primary=is_done), 150),
            *([keep] if self._unkept else []),
            *([resume] if self._can_resume else []),
        ]

    def _keep(self) -> Effect:
        for level in self._unkept:
            self.services.storage.keep_level(level)
        self._unkept = ()
        return Toast(_("Kept. You will find it under My levels."))

    def _resume(self) -> Effect:
        return ToChallenges(self.services.storage.last_pack())

    def _own_levels(self) -> Effect:
        return ToChallenges(self.services.storage.own_levels())

    def offer_to_carry_on(self, visitor: Player, marking: Effect) -> Effect:
        return MessageBox(
            _("Are you {name}?", name=visitor.student),
            _(
                "This file was made with Hand in results. If it is yours, you can carry on here "
                "with its stars. If you are the teacher, you can mark it."
            ),
            [
                Answer("no", _("No"), ToChallenges()),
                Answer("mark-it", _("Mark it"), (Leave(), marking)),
                Answer("yes-carry-on", _("Yes, carry on"), Call(self._carry_on, visitor)),
            ],
            cancel=ToChallenges(),
        )

    def _carry_on(self, visitor: Player) -> Effect:
        roster = self.services.storage.roster
        if roster.key_of(visitor) in roster.players():
            return Call(roster.welcome, visitor)
        as_known, as_new = partial(roster.welcome, visitor), lambda _name: roster.welcome(visitor)
        return settle_name(roster, visitor.student, as_known, as_new)

    def _hand_in(self) -> Effect:
        storage, roster = self.services.storage, self.services.storage.roster
        if roster.current.is_guest:
            return name_prompt(_("Type your name, for the teacher"), self._name_the_guest)
        data = encode_player(roster.hand_in())
        parcel = storage.outbox.send(Folder.RESULTS, roster.hand_in_name(), ".json", data)
        if not parcel.where:
            return MessageBox(_("Your file is not ready yet"), parcel.news)
        text = _(
            "It holds your name, your answers and your best try at every level. To "
            "carry on at another computer, open it there."
        )
        words = joined([verbatim(parcel.where), joined([text, self._left_to_do()])], "\n\n")
        answers = [*folder_answer(self.services.platform, parcel.where), OK]
        return MessageBox(_("Give this file to your teacher"), words, answers)

    def _left_to_do(self) -> Text:
        roster, levels = self.services.storage.roster, self.pack.levels
        progress = Progress.of(self.pack, roster.current.results)
        solved = [each for each in levels if progress.has_solved([each])]
        count = (len(levels) - len(solved)) * self.pack.is_listed
        left = plural(
            "{count} level is not solved yet.", "{count} levels are not solved yet.", count
        )
        owed = (
            _("{level} has a question that you have not answered.", level=each.data.say(each.title))
            for each in solved
            if Questions(each, roster).after
        )
        unread = (
            _("The lesson {lesson} is not finished yet.", lesson=authored(each.title))
            for _place, each in self.pack.lessons
            if each.name not in roster.current.lessons
        )
        return joined([left if count else NO_TEXT, *unread, *owed])

    def _name_the_guest(self, name: str) -> Effect:
        roster = self.services.storage.roster

        def as_known(key: str) -> Effect:
            roster.become(key)
            return Call(self._hand_in)

        def as_new(free: str) -> Effect:
            roster.rename(roster.key, free)
            return Call(self._hand_in)

        return settle_name(roster, name, as_known, as_new)
