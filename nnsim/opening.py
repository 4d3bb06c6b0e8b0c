"""Where a dropped or picked file leads."""

from pathlib import Path

from nnsim.dialogs.table_preview import TablePreview
from nnsim.files.disk import read_bytes
from nnsim.files.documents import LARGEST
from nnsim.files.levels.packs import is_pack, read_pack
from nnsim.files.levels.results import RESULTS, read_player
from nnsim.files.problems import FileProblem
from nnsim.files.runs import parse_run
from nnsim.files.tables.cells import LARGEST as LARGEST_TABLE
from nnsim.files.tables.importing import TableImport
from nnsim.files.tables.table import TableFile
from nnsim.game.settings import Settings
from nnsim.ui.destinations import ToChallenges, ToSandbox
from nnsim.ui.effects import Effect


def opening(path: Path) -> Effect:
    """Reads the whole file first, so that a FileProblem leaves the current work alone."""
    if is_pack(path):
        pack = read_pack(path)
        if len(pack.entries) == 1 and pack.entries[0].problem:
            raise FileProblem(pack.entries[0].problem)
        return ToChallenges(pack)
    if path.suffix.lower() == ".json":
        data = read_bytes(path, LARGEST)
        if RESULTS.is_named_in(data):
            return ToChallenges(visitor=read_player(path))
        return ToSandbox(parse_run(path, data))
    work = TableImport(TableFile(path.name, read_bytes(path, LARGEST_TABLE)), Settings.data_seed)
    return ToSandbox(work) if work.is_plain else TablePreview(work, ToSandbox(work))
