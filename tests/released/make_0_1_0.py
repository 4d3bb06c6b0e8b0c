"""Makes the folder 0.1.0 beside this file, with the code of commit d1dc368.

    mkdir OLD && git archive d1dc368 | tar -x -C OLD
    PYTHONPATH=OLD:OLD/tests python tests/released/make_0_1_0.py

`expected.json` holds what that version made of each file.
"""

import io
import json
import os
import shutil
import sqlite3
import zipfile
from contextlib import closing, redirect_stdout
from pathlib import Path

OUT = Path(__file__).parent.absolute() / "0.1.0"
os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", NNSIM_HOME=str(OUT / "home"))

from driver import Driver  # noqa: E402
from nnsim.files.high_scores import HighScore, add_high_score  # noqa: E402

from nnsim.cli import main  # noqa: E402
from nnsim.files.home import Home  # noqa: E402
from nnsim.files.levels.packs import campaign, read_pack  # noqa: E402
from nnsim.files.levels.progress import Progress  # noqa: E402
from nnsim.files.levels.results import result_content, write_results  # noqa: E402
from nnsim.game.levels.solutions import play  # noqa: E402
from nnsim.ui.effects import Go  # noqa: E402

RUNS = {
    "adam": "--data circle --hidden 5,3 --optimizer adam --learning-rate 0.03 --batch-size 7",
    "momentum": "--data moons --points 40 --optimizer momentum --learning-rate 0.1 --l2 0.001",
    "table": "--data towns.csv --hidden 3",
}
TABLE_LEVEL = """title = "Towns"
[data]
file = "towns.csv"
[start]
hidden = []
[rules]
unlocked = ["learning_rate"]
max_steps = 300
[goal]
min_train_accuracy = 0.85
[solution]
learning_rate = 2
"""
CONFIG = """title = "Fête de la science"
school = "École 9"
idle = 45
tiles = ["draw", "challenges", "storm"]
volume = 0.3
pin = "2468"
reduced_motion = true
pack = "pack.zip"
"""


def output(*arguments):
    with redirect_stdout(io.StringIO()) as text:
        assert main(list(arguments)) == 0
    return text.getvalue()


def towns():
    """A skewed column, and one with a far-out value."""
    rows = [f"{1.25**i:.1f},{10 + i * 7 % 13},{'large' if i > 24 else 'small'}" for i in range(30)]
    return "\n".join(["area,rain,kind", *rows, "40,9000,small"]) + "\n"


def play_in_the_window(home):
    game = Driver(home, "sandbox")
    game.click("minus 1", "More", "File", "Save as level", "Title")
    game.type("Zoë's corners")
    game.click("OK", "Add a star", "Record", "Play", "plus 1", "Start")
    game.until(lambda: game.stage.dialogs)
    game.click("Save the level", "OK")
    game.drag(game.on_field(-1, 0), game.on_field(1, 0))
    game.key("=", *"SSSS" * 3, "M", "F1")
    game.click("Reduced motion")
    game.stage.do(Go("lesson", "neuron"))
    while game.scene.lesson.name == "neuron":
        game.key("PageDown")
    game.stage.do(Go("levels"))
    game.type("Zoë")
    game.key("Enter")
    game.app.close()


def earn(progress, player, entries):
    for entry in entries:
        for moves in ((), entry.level.solution):
            outcome = play(entry.level, moves)
            progress.record(player, entry.key, outcome.stars, result_content(entry.level, outcome))


shutil.rmtree(OUT, ignore_errors=True)
OUT.mkdir()
os.chdir(OUT)
home = Home.find()
Path("towns.csv").write_text(towns())
Path("towns.toml").write_text(TABLE_LEVEL)
Path("fair.toml").write_text(CONFIG, "utf-8")
for name, flags in RUNS.items():
    output("train", *flags.split(), "--steps", "25", "--save", f"{name}.json")
play_in_the_window(home)
(made,) = home.levels.iterdir()
made = made.rename(made.with_name("corners.toml"))
with zipfile.ZipFile("pack.zip", "w", zipfile.ZIP_DEFLATED) as pack:
    pack.writestr("pack.toml", 'title = "Year 8"')
    pack.write(made, "1.toml")
    pack.write("towns.toml", "2.toml")
    pack.write("towns.csv")
own = read_pack(Path("pack.zip")).entries

progress = Progress(home.state / "progress.sqlite")
earn(progress, "Zoë", [*campaign().entries, *own])
earn(progress, "Guest", campaign().entries[:1])
# What 0.1.0 did with stars that were earned while the first database was locked.
earn(Progress(home.state / "progress-2.sqlite"), "GUEST", campaign().entries[:2])
with closing(sqlite3.connect(home.state / "progress.sqlite")) as database:
    database.execute("VACUUM")
write_results(home.results, "Zoë", progress.results("Zoë")).rename(home.results / "zoe.json")
for game, initials, score in (("storm", "ZOË", 4200), ("storm", "ABC", 90), ("race", "XYZ", 777)):
    add_high_score(home.state / "scores.json", game, HighScore(initials, score, 7))

output("grade", "home/results", "pack.zip", "--out", "marks.csv")
runs = [*(f"{name}.json" for name in RUNS), "home/sandbox.json"]
reports = {
    run: json.loads(output("train", "--data", run, "--steps", "10", "--json")) for run in runs
}
expected = {
    "ten steps on": {
        run: {key: value for key, value in report.items() if not key.endswith("_points")}
        for run, report in reports.items()
    },
    "check": json.loads(output("check", "pack.zip", "--json")),
    "towns": own[1].level.data.train.rows(),
}
Path("expected.json").write_text(json.dumps(expected))
