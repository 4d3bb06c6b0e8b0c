"""Sandboxes and levels in links."""

import base64
import zlib
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnsim.core.network import Neuron
from nnsim.core.points import Points
from nnsim.files import links
from nnsim.files.assets import asset
from nnsim.files.levels.packs import campaign, read_pack
from nnsim.files.problems import FileProblem
from nnsim.files.tables.importing import TableImport
from nnsim.files.tables.table import TableFile
from nnsim.game.commands import AddPoints, Switch, change
from nnsim.game.experiment import Experiment
from nnsim.game.settings import Settings

LEAVES = asset("samples", "made-up-leaves.csv")


def payload(address):
    return address.partition("/")[2]


def packed(data):
    return base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=") + "z"


def drawn():
    experiment = Experiment(Settings(shape="blank", features=("x", "y", "x*y")))
    experiment.apply(AddPoints(Points.from_rows([[1.2345, -2, 0], [0.1, 0.7, 1], [-3, 3, 1]])))
    return experiment


def trained():
    experiment = Experiment(Settings(shape="moons", optimizer="adam", batch_size=7, noise=0.2))
    experiment.apply(change(learning_rate=0.01))
    experiment.run(25)
    experiment.apply(Switch(Neuron(0, 1)))
    return experiment


def table():
    return Experiment(Settings(), TableImport(TableFile.read(LEAVES), 1).data)


@pytest.mark.parametrize("make", [Experiment, drawn, trained, table])
def test_a_linked_sandbox_trains_on_as_the_original(make):
    original, copy = make(), Experiment()
    run = links.read_setup(payload(links.setup_address(original.snapshot())))
    copy.open(run.snapshot, run.marks)
    assert (copy.settings, copy.step) == (original.settings, original.step)
    assert (copy.data.class_names, copy.data.axes) == (
        original.data.class_names,
        original.data.axes,
    )
    for each in (original, copy):
        each.run(20)
    assert copy.network.parameters == pytest.approx(original.network.parameters, abs=1e-5)


def test_a_shapes_link_is_short_enough_to_post():
    address = links.setup_address(Experiment(Settings(shape="spiral", points=5000)).snapshot())
    assert len(address) < 1000 and address.isascii() and address[-1].isalpha()


@pytest.mark.parametrize("level", campaign().levels, ids=lambda level: level.id)
def test_a_linked_level_is_the_same_version_with_no_solution(level):
    assert links.level_address(level) == f"challenges/{level.id}"
    (linked,) = links.read_level(payload(links.level_address(replace(level)))).levels
    for part in ("fingerprint", "id", "title", "brief", "hints", "debrief"):
        assert getattr(linked, part) == getattr(level, part)
    assert (linked.data.class_names, linked.solution) == (level.data.class_names, None)
    assert [axis.name for axis in linked.data.axes] == [axis.name for axis in level.data.axes]


def test_a_level_with_a_table_links_only_its_points(tmp_path):
    dice = np.random.default_rng(1)
    rows = [f"pupil {n},{x},{y},{'ab'[n % 2]}" for n, (x, y) in enumerate(dice.random((3000, 2)))]
    (tmp_path / "t.csv").write_text("\n".join(["name,u,v,kind", *rows]))
    text = 'format = 2\ntitle = "T"\n[data]\nfile = "t.csv"\nseed = 5\n[goal]\nmax_loss = 0.1\n'
    (tmp_path / "t.toml").write_text(text)
    (level,) = read_pack(tmp_path / "t.toml").levels
    text = payload(links.level_address(level))
    assert links.read_level(text).levels[0].fingerprint == level.fingerprint
    assert b"pupil" not in zlib.decompress(base64.urlsafe_b64decode(text[:-1] + "=="))


SETUP = payload(links.setup_address(trained().snapshot()))


@given(st.integers(0, len(SETUP) - 2))
def test_a_link_that_is_cut_short_says_so(length):
    with pytest.raises(FileProblem, match="cut short"):
        links.read_setup(SETUP[:length])


@pytest.mark.parametrize("after", [".", ")", "%20", "\n"])
def test_punctuation_after_a_link_does_no_harm(after):
    assert links.read_setup(SETUP + after).snapshot.step == 25


@given(st.text() | st.binary().map(packed))
def test_any_other_link_is_refused_in_words(text):
    for read in (links.read_setup, links.read_level):
        with pytest.raises(FileProblem, match="The link"):
            read(text)


@pytest.mark.parametrize(("read", "limit"), [(links.read_setup, 20), (links.read_level, 1)])
def test_a_link_has_the_limit_of_its_file(read, limit):
    with pytest.raises(FileProblem, match=f"unpacked, it is larger than the limit of {limit} MB"):
        read(packed(b" " * 30_000_000))


def test_a_linked_level_can_read_no_file():
    text = f"format = 2\ntitle = 'T'\n[data]\nfile = '{LEAVES}'\n[goal]\nmax_loss = 0.1\n"
    with pytest.raises(FileProblem, match="holds its own points"):
        links.read_level(packed(text.encode()))
