"""Passing things on: a link to a sandbox, a level or a pack, and the way to a saved file."""

import re
from pathlib import PurePath
from typing import TYPE_CHECKING

from nnsim.game.snapshot import Snapshot
from nnsim.messages import NO_TEXT, Text, _, joined
from nnsim.storage.preferences import Preferences
from nnsim.ui.dialogs import Answer, MessageBox
from nnsim.ui.effects import Call, Effect
from nnsim.ui.platform import Platform
from nnsim.ui.prompt import Prompt

if TYPE_CHECKING:
    from nnsim.game.levels.level import Level

SAFE_LENGTH = 2000  # characters; some programs cut a longer link short


def copy_setup_link(platform: Platform, snapshot: Snapshot) -> Effect:
    from nnsim.files.links import setup_address  # it loads the readers of levels

    holds = _("Whoever opens it gets this sandbox, with its points, settings and weights.")
    return _copy(platform, setup_address(snapshot), holds)


def folder_answer(platform: Platform, where: str) -> list[Answer]:
    """A dialog's button for a saved file's folder, where that can be shown."""
    show = Call(platform.reveal, str(PurePath(where).parent))
    answer = Answer("show-the-folder", _("Show the folder"), show, closes=False)
    return [answer] if platform.can_reveal else []


def link_answer(platform: Platform, level: "Level") -> list[Answer]:
    """A dialog's button for a level, where there are links."""
    copy = Answer("copy-link", _("Copy link"), Call(_copy_level_link, platform, level))
    return [copy] if platform.can_link else []


def _copy_level_link(platform: Platform, level: "Level") -> Effect:
    from nnsim.files.links import level_address

    return _copy(platform, level_address(level), _("Whoever opens it gets this level."))


def copy_site_link(
    platform: Platform, preferences: Preferences, address: str, holds: Text
) -> Effect:
    """Where the game has no address of its own, it asks for that of the school's site."""

    def accept(typed: str) -> Effect:
        site = typed.partition("#")[0]
        site = site if "://" in site else f"https://{site}"
        if not re.fullmatch(r"https?://[^\s/]+[.:][^\s/]+(/\S*)?", site, re.IGNORECASE):
            raise ValueError(_("That is not a web address, such as school.example/nnsim/"))
        preferences.site_address = site
        platform.copy(f"{site}#{address}")
        return _news(_("Link copied"), address, holds)

    if platform.can_link:
        return _copy(platform, address, holds)
    about = _(
        "A link leads to a copy of NNSim on the web, such as on your school's site. If you have "
        "none, close this and press Save pack."
    )
    title = _("At what address do your pupils play?")
    return Prompt(title, accept, preferences.site_address, longest=200, about=about)


def _copy(platform: Platform, address: str, holds: Text) -> Effect:
    is_copied = platform.copy_link(address)
    title = _("Link copied") if is_copied else _("Copy the link from the address bar")
    return _news(title, address, holds)


def _news(title: Text, address: str, holds: Text) -> Effect:
    caution = _(
        "It is {count:,} characters long. If the program that you post it in cuts it short, "
        "share a saved file instead.",
        count=len(address),
    )
    parts = [holds, caution if len(address) > SAFE_LENGTH else NO_TEXT]
    return MessageBox(title, joined(parts, "\n\n"))
