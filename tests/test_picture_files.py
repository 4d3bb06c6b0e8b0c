"""Pictures through `train` and `ask`, and the maths behind them."""

import io
import json
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from making import DIGITS, DOODLES, doodle_files, picture, shaky, zipped

from nnsim.core.heads import Task
from nnsim.core.network import Network
from nnsim.core.pictures import drawn, seen
from nnsim.files.pictures import read_sketch
from nnsim.game.fooling import pixel_slopes
from nnsim.game.settings import Settings

HOUSE = DOODLES["House"]


@pytest.fixture
def folder(tmp_path):
    def write(files, name="doodles"):
        for inner, content in files.items():
            (tmp_path / name / inner).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name / inner).write_bytes(content)
        return tmp_path / name

    return write


def logits(layers, inputs):
    for layer in layers:
        sums = inputs @ np.transpose(layer["weights"]) + layer["biases"]
        inputs = np.where(sums > 0, sums, 0.1 * sums)
    return sums


def likeness(first, second):
    return np.corrcoef(seen(np.array([read_sketch("a", first), read_sketch("b", second)])))[0, 1]


def claiming(width, height):
    """A PNG file that says that it is this large."""
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header)) + b"\0" * 40
    )


def test_made_up_digits_read_digits_from_files(nnsim, folder, tmp_path):
    run, image = tmp_path / "run.json", tmp_path / "run.png"
    status, output, _ = nnsim("train", "--data", "digits", "--save", run, "--picture", image)
    assert status == 0 and "made up" in output and image.stat().st_size > 10_000
    files = {
        f"{digit}/{seed}.png": picture(shaky(strokes, seed), pen=3 + 3 * seed)
        for digit, strokes in enumerate(DIGITS)
        for seed in range(3)
    }
    replies = json.loads(nnsim("ask", run, folder(files), "--json")[1])
    assert np.mean([r["answer"] == name[0] for r, name in zip(replies, files, strict=True)]) >= 0.9
    assert sum(replies[0]["chances"].values()) == pytest.approx(1)


def test_a_folder_and_its_zip_train_alike_and_training_can_go_on(nnsim, folder, tmp_path):
    files, run = doodle_files(10), tmp_path / "run.json"
    clutter = {"__MACOSX/set/Sun/._0.png": b"", "set/Sun/Thumbs.db": b""}
    (archive := tmp_path / "a.ZIP").write_bytes(
        zipped({f"set\\{name}": content for name, content in files.items()} | clutter)
    )
    whole = json.loads(nnsim("train", "--data", folder(files), "--steps", 90, "--json")[1])
    assert nnsim("train", "--data", archive, "--steps", 50, "--save", run)[0] == 0
    assert json.loads(nnsim("train", "--data", run, "--steps", 40, "--json")[1]) == whole
    assert whole["classes"] == {"Fish": 10, "House": 10, "Sun": 10}
    for part, count in (("train", 24 * 61), ("test", 6)):
        points = np.array(whole[f"{part}_points"])
        right = logits(whole["layers"], points[:, :-1]).argmax(axis=1) == points[:, -1]
        assert (points.shape, right.mean()) == ((count, 257), whole[f"{part}_accuracy"])


def test_a_set_that_is_split_already_keeps_its_classes(nnsim, folder):
    files = {f"train/{name}": content for name, content in doodle_files(3).items()}
    files |= {f"Test/{name.upper()}": content for name, content in doodle_files(1, 9).items()}
    report = json.loads(nnsim("train", "--data", folder(files), "--steps", 1, "--json")[1])
    assert {name.lower(): n for name, n in report["classes"].items()} == dict.fromkeys(
        ["fish", "house", "sun"], 4
    )


def test_a_picture_that_is_there_twice_is_not_both_trained_and_tested(nnsim, folder):
    files = doodle_files(8)
    files |= {name.replace(".", " copy."): content for name, content in files.items()}
    report = json.loads(nnsim("train", "--data", folder(files), "--steps", 0, "--json")[1])
    trained, tested = ({*map(tuple, report[f"{part}_points"])} for part in ("train", "test"))
    assert len(tested) == 6 and not trained & tested


@pytest.mark.parametrize(
    "look",
    [
        {"ink": "white", "paper": "black"},
        {"paper": None},
        {"ink": "white", "paper": None},
        {"ink": "yellow"},
        {"ink": "gray50", "paper": "gray70", "kind": "jpg"},
        {"size": (2400, 1500), "pen": 4},
        {"size": (2400, 1500), "pen": 4, "paper": None},
        {"size": (28, 28), "pen": 1},
    ],
    ids=str,
)
def test_ink_is_found_whatever_its_colour_size_and_paper(look):
    assert likeness(picture(HOUSE), picture(HOUSE, **look)) > 0.8
    assert likeness(picture(DOODLES["Sun"]), picture(HOUSE, **look)) < 0.5


def test_pictures_as_cameras_and_drawing_programs_save_them():
    pillow = pytest.importorskip("PIL.Image")
    plain = pillow.open(io.BytesIO(picture(DIGITS[7], pen=7))).convert("RGB")

    def saved(image, kind="PNG", **options):
        image.save(file := io.BytesIO(), kind, **options)
        return file.getvalue()

    grey = np.array(plain.convert("L"))
    sheet = pillow.new("RGBA", (200, 160))
    sheet.paste(plain, (30, 20))
    files = {mode: saved(plain.convert(mode)) for mode in ("1", "L", "LA", "P")}
    files |= {
        "16 bits": saved(pillow.fromarray(grey.astype(np.uint16) * 257)),
        "a clear palette entry": saved(plain.convert("L").convert("P"), transparency=255),
        "a sheet with a clear margin": saved(sheet),
        "in shadow": saved(pillow.fromarray((grey * np.linspace(0.55, 0.9, 120)).astype(np.uint8))),
        "progressive": saved(plain, "JPEG", progressive=True),
        "grey": saved(plain.convert("L"), "JPEG"),
    }
    turns = ("FLIP_LEFT_RIGHT", "ROTATE_180", "FLIP_TOP_BOTTOM", "TRANSPOSE", "ROTATE_90")
    for orientation, turn in enumerate((*turns, "TRANSVERSE", "ROTATE_270"), 2):
        (exif := pillow.Exif())[274] = orientation
        files[turn] = saved(plain.transpose(pillow.Transpose[turn]), "JPEG", exif=exif)
    assert [name for name, file in files.items() if likeness(saved(plain), file) < 0.9] == []


def test_every_file_that_cannot_be_read_is_named(nnsim, folder, tmp_path):
    bad = {
        "Sun/text.png": (b"hello", "not a PNG or JPEG"),
        "Sun/cut.png": (picture(HOUSE)[:90], "damaged"),
        "Fish/blank.jpg": (picture([], kind="jpg"), "blank"),
        "Fish/huge.png": (claiming(9000, 9000), "25 megapixels"),
    }
    files = {name: content for name, (content, _cause) in bad.items()}
    path = folder(doodle_files() | files | {"Sun/phone.heic": b""})
    status, _, errors = nnsim("train", "--data", path)
    for name, (_content, cause) in bad.items():
        assert status == 2 and any(name[5:] in s and cause in s for s in errors.splitlines())
    run = tmp_path / "run.json"
    status, output, _ = nnsim("train", "--data", path, "--skip-odd", "--save", run)
    assert status == 0 and "phone.heic" in output and output.count("Skipped") == 4
    asked = (path / "Sun/cut.png", path / "House/0.png")
    assert nnsim("ask", run, *asked)[0] == 2
    replies = json.loads(nnsim("ask", run, *asked, "--skip-odd", "--json")[1])
    assert [reply["answer"] for reply in replies] == [None, "House"]


@pytest.mark.parametrize(
    "files, cause",
    [
        ({f"{n % 2}/{n}.png": b"" for n in range(2001)}, "2,001 pictures"),
        ({f"{n}/a.png": b"" for n in range(11)}, "10 classes"),
        ({f"{n % 2}/{n}.png": claiming(5000, 5000) for n in range(61)}, "1,500 megapixels"),
        ({"a/1.png": b"", "2.png": b""}, "one folder"),
        ({"a/1.png": picture(HOUSE), "b/1.png": b""}, 'no picture of "b"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_set_that_will_not_do_is_refused(nnsim, tmp_path, files, cause):
    (path := tmp_path / "set.zip").write_bytes(zipped(files))
    status, _, errors = nnsim("train", "--data", path)
    assert status == 2 and "set.zip" in errors and cause in errors


def test_a_run_of_points_is_not_asked_about_a_picture(nnsim, folder, tmp_path):
    nnsim("train", "--steps", 1, "--save", run := tmp_path / "run.json")
    status, _, errors = nnsim("ask", run, folder({"a.png": picture(HOUSE)}) / "a.png")
    assert status == 2 and "did not learn from pictures" in errors


@pytest.mark.parametrize("classes", [2, 10])
@pytest.mark.parametrize("hidden", [(), (16,), (5, 4)])
def test_a_pixels_slope_is_that_of_the_log_odds(classes, hidden):
    settings = Settings(hidden=hidden, activation="leaky_relu").for_task(Task(256, classes))
    network, pixels = Network.random(settings.architecture, 3), np.random.default_rng(1).random(256)
    layers = [{"weights": layer[:, :-1], "biases": layer[:, -1]} for layer in network.layers]

    def log_odds(inputs):
        z = logits(layers, inputs)
        return z[:, 0] if classes == 2 else z[:, 1] - np.log(np.exp(np.delete(z, 1, 1)).sum(axis=1))

    nudges = 1e-6 * np.eye(256)
    slopes = (log_odds(pixels + nudges) - log_odds(pixels - nudges)) / 2e-6
    assert pixel_slopes(network, pixels, 1) == pytest.approx(slopes, abs=1e-6)


@given(st.lists(st.tuples(st.floats(0, 1), st.floats(0, 1)), min_size=1, max_size=30))
def test_any_drawing_gives_pixels_from_0_to_1(spots):
    (pixels,) = seen(drawn(np.array(spots))[None])
    assert pixels.min() >= 0 and pixels.max() <= 1 and np.isfinite(pixels).all()
