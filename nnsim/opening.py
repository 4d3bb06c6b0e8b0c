"""Where a dropped or picked file leads."""

from pathlib import Path

from nnsim.dialogs.table_preview import TablePreview
from nnsim.dialogs.waiting import Waiting
from nnsim.files import picture_sets
from nnsim.files.disk import read_bytes
from nnsim.files.documents import LARGEST
from nnsim.files.folders import is_folder, list_folder
from nnsim.files.levels.packs import is_level_name, is_pack, read_pack
from nnsim.files.levels.results import RESULTS, read_player
from nnsim.files.marking.gathering import gather, has_hand_ins
from nnsim.files.pictures import LARGEST as LARGEST_PICTURE
from nnsim.files.pictures import is_picture_name, read_sketch
from nnsim.files.problems import FileProblem
from nnsim.files.runs import parse_run
from nnsim.files.tables.importing import TableImport
from nnsim.game.album import Example
from nnsim.game.jobs import Job
from nnsim.game.settings import Settings
from nnsim.messages import _, joined
from nnsim.ui.destinations import ToChallenges, ToMarks, ToPictures, ToSandbox, to_run
from nnsim.ui.dialogs import Answer, MessageBox
from nnsim.ui.effects import Effect


def opening(path: Path) -> Effect:
    """Reads the whole file first, so that a FileProblem leaves the current work alone."""
    if is_picture_name(path.name) and not is_folder(path):
        return ToPictures(Example(read_sketch(path, read_bytes(path, LARGEST_PICTURE)), 0))
    if path.suffix.lower() != ".json" and has_hand_ins(path):
        return ToMarks(gather([path]))
    if members := _pictures_in(path):
        return Waiting(_("Reading pictures"), _reading(path, members), _("{done}%"))
    if is_pack(path):
        pack = read_pack(path)
        if len(pack.entries) == 1 and pack.entries[0].problem:
            raise FileProblem(pack.entries[0].problem)
        return ToChallenges(pack)
    if path.suffix.lower() == ".json":
        data = read_bytes(path, LARGEST)
        if RESULTS.is_named_in(data):
            return ToChallenges(visitor=read_player(path), marking=ToMarks(gather([path])))
        return to_run(parse_run(path, data))
    work = TableImport.read(path)
    return ToSandbox(work) if work.is_plain else TablePreview(work, ToSandbox(work))


def _pictures_in(path: Path) -> list[picture_sets.Member]:
    """None unless it is a folder or zip with pictures in it, and no levels."""
    if not picture_sets.is_set(path):
        return []
    if is_folder(path) and any(is_level_name(each.path.name) for each in list_folder(path)):
        return []
    members = picture_sets.members_of(path)
    has_levels = any(is_level_name(member.parts[-1]) for member in members)
    return members if not has_levels and any(member.is_picture for member in members) else []


def _reading(path: Path, members: list[picture_sets.Member]) -> Job[Effect]:
    found = yield from picture_sets.reading(path, members, Settings.data_seed)
    if not (found.unread or found.notes):
        return ToPictures(found.album)
    answers = (
        Answer("cancel", _("Cancel")),
        Answer("go-on", _("Go on without them"), ToPictures(found.album)),
    )
    return MessageBox(
        _("Some files are left out"), joined(found.unread + found.notes, "\n"), answers
    )
