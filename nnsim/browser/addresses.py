"""Where the part of an address after the # leads. It is a command, as on the command line."""

from typing import TYPE_CHECKING
from urllib.parse import parse_qsl, unquote

from nnsim.browser.inbox import Inbox
from nnsim.files.problems import FileProblem
from nnsim.messages import _, headed, text_of
from nnsim.ui import destinations as to
from nnsim.ui.effects import Effect

if TYPE_CHECKING:
    from nnsim.files.kiosk_config import KioskConfig

COMMANDS = ["play", "pictures", "learn", "challenges", "arcade", "teacher", "kiosk"]


def _parts(address: str) -> tuple[str, str, dict[str, str]]:
    """The command, its argument and its options."""
    path, _mark, query = address.partition("?")
    command, _slash, argument = path.partition("/")
    return command.lower(), unquote(argument).strip().removesuffix("/"), dict(parse_qsl(query))


def is_kiosk(address: str) -> bool:
    return _parts(address)[0] == "kiosk"


async def destination_of(address: str, inbox: Inbox) -> Effect:
    """Raises FileProblem for a link that leads nowhere."""
    command, argument, _options = _parts(address)
    match command, argument.lower():
        case "", "":
            return to.ToTitle()
        case "arcade", "":
            return to.ToArcade()
        case "teacher", "":
            return to.ToDesk()
        case "play", "":
            return to.ToSandbox()
        case "play", _:
            return to.Open(await inbox.fetch(argument))
        case "pictures", "":
            return to.ToPictures()
        case "pictures", _:
            return to.Open(await inbox.fetch(argument))
        case "learn", "":
            return to.ToLessons()
        case "learn", name:
            from nnsim.files.lessons import lesson_links, lessons

            return to.ToLesson(
                name if name in lesson_links() else _one_of(name, list(lessons()), address)
            )
        case "arcade", name:
            return to.ToArcade(), to.GAMES[_one_of(name, list(to.GAMES), address)]
        case "challenges", id:
            return _challenge(id, address)
        case "setup", _:
            from nnsim.files.links import read_setup

            return to.to_run(read_setup(argument))
        case "level", _:
            from nnsim.files.links import read_level

            return to.ToChallenges(read_level(argument))
        case "pack", _:
            from nnsim.files.links import read_pack_link

            return to.ToChallenges(read_pack_link(argument))
    raise _no_such(address, COMMANDS)


async def kiosk_config(address: str, inbox: Inbox) -> "KioskConfig":
    from nnsim.files.kiosk_config import IDLE, pack_named_in, read_kiosk_config

    _command, pack_name, options = _parts(address)
    if unknown := options.keys() - {"config", "idle"}:
        raise _no_such(unknown.pop(), ["config", "idle"])
    try:
        idle = IDLE.parse(options["idle"]) if "idle" in options else None
    except ValueError as problem:
        raise FileProblem(headed("idle", text_of(problem))) from None
    config = await inbox.fetch(options["config"]) if "config" in options else None
    if config and not pack_name and (named := pack_named_in(config)):
        pack_name = named.as_posix()
    return read_kiosk_config(config, await inbox.fetch(pack_name) if pack_name else None, idle)


def _challenge(id: str, address: str) -> Effect:
    from nnsim.files.levels.packs import campaign

    entries = {entry.level.id: entry for entry in campaign().entries if entry.level}
    chosen = entries[_one_of(id, list(entries), address)] if id else None
    return to.ToChallenges(campaign(), first=chosen)


def _one_of(name: str, allowed: list[str], address: str) -> str:
    if name not in allowed:
        raise _no_such(address, allowed)
    return name


def _no_such(address: str, allowed: list[str]) -> FileProblem:
    text = _("The link asks for “{wanted}”, which NNSim does not have. It has: {names}.")
    return FileProblem(text.of(wanted=address[:60], names=", ".join(allowed)))
