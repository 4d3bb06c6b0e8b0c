"""A class's hand-ins, from the drop of a zip to the grid, and to the end of the replay."""

import subprocess
import sys
import time

from driver import Driver
from making import class_hand_ins, zipped
from report import heading, judged, row, seconds

from nnsim.app import App
from nnsim.desktop.platform import Desktop
from nnsim.files.home import Home
from nnsim.files.levels.packs import campaign
from nnsim.storage.desktop import DesktopStorage


def main(folder):
    columns = ("To the grid", "To the end of the replay", "Longest frame", "`grade`, to a workbook")
    heading("Marking", "Pupils × levels", *columns)
    for pupils in (35, 350):
        (path := folder / "class.zip").write_bytes(
            zipped(class_hand_ins(campaign().levels[7:], pupils))
        )
        game = Driver(app=App(DesktopStorage(Home.find()), Desktop((1280, 720))))
        game.go("marks")
        start, shown = time.perf_counter(), 0
        longest = seconds(lambda game=game, path=path: game.drop(path))
        while game.scene.marking.is_busy:
            longest = max(longest, seconds(game.frames))
            shown = shown or (time.perf_counter() - start) * bool(game.scene.marking.book.pupils)
        replayed, scale = time.perf_counter() - start, pupils / 35
        game.app.close()
        command = [sys.executable, "-m", "nnsim", "grade", path, "--out", folder / "marks.xlsx"]
        graded = seconds(lambda c=command: subprocess.run(c, capture_output=True, check=True))
        row(
            f"{pupils} × 40",
            judged(f"{shown:.1f} s", shown < 2 * scale),
            judged(f"{replayed:.0f} s", replayed < 60 * scale),
            f"{1000 * longest:.0f} ms",
            f"{graded:.0f} s",
        )
