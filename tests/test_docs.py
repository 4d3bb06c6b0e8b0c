"""The examples in the manual run."""

import re
import shlex
import shutil
import textwrap
from pathlib import Path

import pytest
from making import hand_in, result

from nnsim.files.assets import asset
from nnsim.files.kiosk_config import read_kiosk_config
from nnsim.files.levels.packs import read_pack
from nnsim.game.levels.goals import CONDITIONS
from nnsim.game.levels.level import UNLOCKABLE
from nnsim.game.settings import SPECS

ROOT = Path(__file__).parent.parent
PAGES = {
    path.name: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


def blocks(language, text=""):
    pattern = rf"^ *```{language}\n(.*?)^ *```"
    return [
        textwrap.dedent(block)
        for block in re.findall(pattern, text or "".join(PAGES.values()), re.S | re.M)
    ]


def test_commands(nnsim, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(asset("samples"), "assets/samples")
    Path("my-level.toml").write_text("".join(blocks("toml", PAGES["levels.md"])))
    level = read_pack(Path("my-level.toml")).entries[0].level
    hand_in(Path("handed-in"), "A student", [result(level)])
    lines = [
        line for block in blocks("sh") for line in block.splitlines() if line.startswith("nnsim ")
    ]
    assert len(lines) >= 5
    assert [(line, *nnsim(*shlex.split(line)[1:])[::2]) for line in lines] == [
        (line, 0, "") for line in lines
    ]


@pytest.mark.parametrize("index", range(len(blocks("python"))))
def test_python(index, capsys):
    exec(block := blocks("python")[index], {})
    assert bool(re.search(r"\d\.\d", capsys.readouterr().out)) == ("print(" in block)


def test_the_example_panel_works_in_the_sandbox(sandbox, monkeypatch):
    example = {"__name__": __name__}
    exec(next(block for block in blocks("python") if "@panel" in block), example)

    def panel(scene):
        return example["size"](example["SizeProps"].of(scene.experiment))

    monkeypatch.setattr(type(sandbox.scene), "_network_card", panel)
    sandbox.key("R")
    assert "17 weights" in sandbox.text
    sandbox.click("shrink")
    assert "9 weights" in sandbox.text


def test_the_kiosk_config(tmp_path):
    (tmp_path / "fair.toml").write_text(*blocks("toml", PAGES["kiosk.md"]))
    assert read_kiosk_config(tmp_path / "fair.toml").options.pin == "2468"


def test_every_setting_and_condition_is_described():
    assert [name for name in SPECS if f"`{name}`" not in PAGES["command-line.md"]] == []
    assert [
        key
        for key in {*CONDITIONS, *UNLOCKABLE} - {"stop_at"}
        if f"`{key}`" not in PAGES["levels.md"]
    ] == []


def test_links_lead_somewhere():
    for name, text in PAGES.items():
        folder = ROOT if name == "README.md" else ROOT / "docs"
        assert [
            link
            for link in re.findall(r"\]\((?!https:)([^)#]+)", text)
            if not (folder / link).exists()
        ] == []


def test_ci_runs_the_readmes_test_command():
    assert blocks("sh", PAGES["README.md"])[1] in (ROOT / ".ci" / "run").read_text()
