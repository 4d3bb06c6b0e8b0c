"""The sandboxes that were left before this one."""

import time
from dataclasses import dataclass

from nnsim.messages import _, plural, verbatim
from nnsim.storage.sandboxes import Kept
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.destinations import to_run
from nnsim.ui.dialogs import Dialog, dialog_box
from nnsim.ui.effects import Close
from nnsim.ui.figures.plane import thumbnail
from nnsim.ui.figures.sight import pixel_picture
from nnsim.ui.labels import Label, OneLine
from nnsim.ui.layout import Column, Middle, Node, Pad, Row, Share, Wide
from nnsim.ui.paging import PagedGrid
from nnsim.ui.styles import HEADING, STORY, roomier
from nnsim.ui.widgets import Pressable


@dataclass(eq=False)
class EarlierSandboxes(Dialog):
    kept: list[Kept]

    def layout(self, screen: Screen) -> Node:
        across = min(2 if screen.upright else 3, max(len(self.kept), 1))
        note = Label(_("The one that is open now is kept too."), colour=theme.DIM)
        tiles = PagedGrid("earlier", len(self.kept), self._tile, across, 120)
        empty = (
            None
            if self.kept
            else Pad(Label(_("There are none yet."), STORY, theme.DIM, "centre"), 0, 40)
        )
        return dialog_box(
            _("Earlier work"), note, empty, tiles, width=roomier(140 + 330 * across, 0.3)
        )

    def _tile(self, index: int) -> Node:
        kept = self.kept[index]
        snapshot, data = kept.run.snapshot, kept.run.snapshot.data
        size = plural(
            "{count:,} point, step {step:,}",
            "{count:,} points, step {step:,}",
            len(data.train),
            step=snapshot.step,
        )
        picture = thumbnail(data.train) if not data.album else Node()
        if data.album:
            own = data.album.examples
            size = plural("{count:,} drawing", "{count:,} drawings", len(own))
            picture = pixel_picture(own[-1].sketch / 255) if own else picture
        when = (
            time.strftime("%Y-%m-%d  %H:%M", time.localtime(kept.seconds)) if kept.seconds else ""
        )
        words = Column(
            OneLine(data.shown_title, HEADING),
            Label(size),
            Label(verbatim(when), colour=theme.DIM),
            gap=4,
        )
        inside = Row(Wide(picture, 100), Share(Middle(words)), gap=12)
        return Pressable(Pad(inside, 10, 10), f"sandbox-{index + 1}", Close(to_run(kept.run)))
