"""Where a dropped or picked file leads."""

from pathlib import Path

from nnsim.files.disk import FileProblem
from nnsim.files.folders import OPENABLE
from nnsim.files.levels.packs import is_pack, read_pack
from nnsim.files.runs import read_run
from nnsim.files.tables.cells import SUFFIXES
from nnsim.files.tables.choice import Choice, Unsettled, load_data, settle
from nnsim.files.tables.table import read_table
from nnsim.game.settings import Settings
from nnsim.ui.effects import Effect, Go
from nnsim.ui.table_preview import TablePreview


def opening(path: Path) -> Effect:
    """Reads the whole file first, so that a FileProblem leaves the current work alone."""
    if is_pack(path):
        pack = read_pack(path)
        if len(pack.entries) == 1 and pack.entries[0].problem:
            raise FileProblem(pack.entries[0].problem)
        return Go("levels", pack)
    if path.suffix.lower() == ".json":
        return Go("sandbox", read_run(path))
    if path.suffix.lower() not in SUFFIXES:
        cause = (
            f"NNSim opens only {', '.join(OPENABLE)}" if path.exists() else "there is no such file"
        )
        raise FileProblem(f"{path}: {cause}.")
    table = read_table(path)
    try:
        return Go("sandbox", load_data(table, settle(table, Choice()), Settings.data_seed))
    except Unsettled:
        return TablePreview(table, Settings.data_seed, lambda data: Go("sandbox", data))
