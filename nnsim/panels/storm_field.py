"""Point Storm's field: the known points fading with age, and new ones falling."""

from pygame import FRect, Vector2

from nnsim.core.points import Points
from nnsim.game.arcade.storm import FALL, Drop, Landing, Storm
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.figures.plane import Plane
from nnsim.ui.particles import Particles

AGES = (110, 160, 210, 255)  # opacity, from the oldest quarter of the memory to the newest
HEIGHT = 0.3  # that a point falls from, as a share of the field


class StormField:
    def __init__(self) -> None:
        self.plane, self.particles = Plane(), Particles()

    def place_of(self, storm: Storm, drop: Drop, between_ticks: float = 0) -> Vector2:
        spot = self.plane.spot(drop.x, drop.y)
        left = max(drop.lands - storm.ticks - between_ticks, 0) / FALL
        return spot - Vector2(0, min(HEIGHT * self.plane.rect.h, spot.y - self.plane.rect.y) * left)

    def celebrate(self, ui: Ui, landing: Landing) -> None:
        spot = self.plane.spot(landing.drop.x, landing.drop.y)
        if landing.points:
            self.particles.burst(ui, spot, theme.CLASSES[landing.drop.label])
            self.particles.pop(ui, spot, f"+{landing.points}", theme.TEXT)
        else:
            self.particles.burst(ui, spot, theme.WRONG, 24, 200)
            self.particles.pop(ui, spot, "Miss", theme.WRONG)

    def draw(self, ui: Ui, rect: FRect, storm: Storm) -> None:
        plane, known = self.plane, Points.from_rows(list(storm.memory))
        plane.draw(ui, rect, storm.experiment.network, calm=storm.training)
        quarter = (storm.memory.maxlen or 0) // len(AGES)
        for age, opacity in enumerate(reversed(AGES)):
            group = known[
                max(len(known) - (age + 1) * quarter, 0) : max(len(known) - age * quarter, 0)
            ]
            plane.draw_points(ui, group, size=21, opacity=opacity)
        for drop in storm.drops:
            target, now = plane.spot(drop.x, drop.y), self.place_of(storm, drop, ui.between_ticks)
            colour = theme.WRONG if drop.wrong else theme.GOOD
            ui.line([now, target], colour, 1)
            ui.circle(target, 20, theme.GROUND, 6)
            ui.circle(target, 19, colour, 3.5 if drop.wrong else 2)
            if drop.caught:
                ui.circle(target, 16, theme.CLASSES[drop.label])
            mark = "close" if drop.wrong else "tick"
            ui.icon(mark, target, 20, theme.GROUND if drop.caught else colour)
            ui.glow(now, 34, theme.CLASSES[drop.label], 0.6)
            ui.marker(drop.label, now, 30, hollow=drop.caught)
        self.particles.draw(ui)
