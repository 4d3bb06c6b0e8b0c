"""Each arcade game, played by a robot, for ever."""

from pygame import FRect

from nnsim.game.arcade import meadow, race, storm
from nnsim.game.arcade.meadow_bot import Shepherd
from nnsim.game.arcade.storm_bot import play_sensibly
from nnsim.panels.meadow import MeadowField
from nnsim.panels.storm_field import StormField
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.field import FINEST, LiveField
from nnsim.ui.figures.lines import LINE_COLOURS
from nnsim.ui.figures.plane import Plane
from nnsim.ui.frame import Frame
from nnsim.ui.layout import Node, Picture
from nnsim.ui.panel import panel

RACE_STEPS, RACE_PACE = 220, 2


class FenceShow:
    def __init__(self, seed: int, finest: int = FINEST) -> None:
        self._field = MeadowField(finest)
        self._begin(seed)

    def _begin(self, seed: int) -> None:
        self.game = meadow.Meadow(seed)
        self._robot = Shepherd(self.game)

    def tick(self, frame: Frame) -> None:
        self._robot.play()
        for landing in self.game.tick():
            self._field.greet(frame, landing)
        if self.game.status is meadow.Status.OVER:
            self._begin(self.game.seed + 1)

    def update(self, frame: Frame) -> None:
        self._field.update(frame, self.game)

    def layout(self) -> Node:
        return self._field.layout()


class StormShow:
    def __init__(self, seed: int, finest: int = FINEST) -> None:
        self.game, self._field = storm.Storm(seed), StormField(finest)

    def tick(self, frame: Frame) -> None:
        play_sensibly(self.game)
        for landing in self.game.tick():
            self._field.greet(frame, landing)
        if self.game.status is storm.Status.OVER:
            self.game = storm.Storm(self.game.seed + 1)

    def update(self, frame: Frame) -> None:
        self._field.update(frame, self.game)

    def layout(self) -> Node:
        return self._field.layout()


class RaceShow:
    """Only the rival's side."""

    def __init__(self, seed: int, finest: int = FINEST) -> None:
        self.game, self._field = race.Race(seed, race.DIFFICULTIES[0]), LiveField(finest)
        self.game.start_round(3)
        self._ticks = 0

    def tick(self, frame: Frame) -> None:
        self._ticks += 1
        if self._ticks % RACE_PACE == 0:
            self.game.rival.run(1)
        if self.game.rival.step == RACE_STEPS:
            self.game.start_round(1 + self.game.number % 3)

    def update(self, frame: Frame) -> None:
        self._field.update(frame, self.game.rival)

    def layout(self) -> Node:
        rows = self.game.rival.network.layers[0].tolist()
        return self._field.layout(_lines(tuple(map(tuple, rows))))


@panel
def _lines(rows: tuple[tuple[float, float, float], ...]) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        for row, colour in zip(rows, LINE_COLOURS, strict=False):
            canvas.line(Plane(rect).line_ends(*row), colour, 2)

    return Picture(draw)


Show = FenceShow | StormShow | RaceShow
