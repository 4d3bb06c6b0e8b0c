"""Copying a link to a sandbox or a level."""

from typing import TYPE_CHECKING

from nnsim.game.snapshot import Snapshot
from nnsim.messages import NO_TEXT, Text, _, joined
from nnsim.ui.dialogs import Answer, MessageBox
from nnsim.ui.effects import Call, Effect
from nnsim.ui.platform import Platform

if TYPE_CHECKING:
    from nnsim.game.levels.level import Level

SAFE_LENGTH = 2000  # characters; some programs cut a longer link short


def copy_setup_link(platform: Platform, snapshot: Snapshot) -> Effect:
    from nnsim.files.links import setup_address  # it loads the readers of levels

    holds = _("Whoever opens it gets this sandbox, with its points, settings and weights.")
    return _copy(platform, setup_address(snapshot), holds)


def link_answer(platform: Platform, level: "Level") -> list[Answer]:
    """A dialog's button for a level, where there are links."""
    copy = Answer("copy-link", _("Copy link"), Call(_copy_level_link, platform, level))
    return [copy] if platform.can_link else []


def _copy_level_link(platform: Platform, level: "Level") -> Effect:
    from nnsim.files.links import level_address

    return _copy(platform, level_address(level), _("Whoever opens it gets this level."))


def _copy(platform: Platform, address: str, holds: Text) -> Effect:
    title = (
        _("Link copied") if platform.copy_link(address) else _("Copy the link from the address bar")
    )
    caution = _(
        "It is {count:,} characters long. If the program that you post it in cuts it short, "
        "share a saved file instead.",
        count=len(address),
    )
    parts = [holds, caution if len(address) > SAFE_LENGTH else NO_TEXT]
    return MessageBox(title, joined(parts, "\n\n"))
