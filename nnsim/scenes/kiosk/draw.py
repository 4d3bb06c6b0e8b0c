"""Teach it your drawing: the network trains on whatever is painted, as it is painted."""

from functools import partial

import numpy as np
import pygame
from pygame import FRect

from nnsim.core.points import Points
from nnsim.game import stamps
from nnsim.game.commands import AddPoints, Command, UseData
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.settings import Settings
from nnsim.panels.brushes import Brushes
from nnsim.scenes.base import Scene, Shell, page
from nnsim.ui import fonts, theme
from nnsim.ui.context import Ui
from nnsim.ui.controls import Control
from nnsim.ui.effects import Effect, assign
from nnsim.ui.figures.diagram import Diagram
from nnsim.ui.figures.plane import Plane
from nnsim.ui.figures.pulses import Replay
from nnsim.ui.icons import CLASS_ICONS
from nnsim.ui.layout import columns, cut_bottom, cut_left, cut_top, inset, square_in
from nnsim.ui.numbers import percent
from nnsim.ui.prompt import Prompt
from nnsim.ui.widgets import button

LEARNER = Settings(hidden=(14, 14, 10), optimizer="adam", learning_rate=0.015, l2=0.00002)
STEPS_A_TICK = 3
GOOD_ENOUGH = 0.015  # a loss; training on would only make it too stiff to learn the next stroke
MOST_POINTS = 900
COVERS = 0.19  # fresh paint replaces points this near
COLOUR_NAMES = ("Teal", "Violet")


def letter_stamp(letter: str) -> Points:
    glyph = fonts.render(letter, 200, True, theme.WHITE)
    glyph = glyph.subsurface(glyph.get_bounding_rect())
    scale = (stamps.SIDE - 4) / max(*glyph.size, 1)
    small = pygame.transform.smoothscale(
        glyph, [max(1, round(side * scale)) for side in glyph.size]
    )
    sheet = pygame.Surface((stamps.SIDE, stamps.SIDE), pygame.SRCALPHA)
    sheet.blit(small, small.get_rect(center=sheet.get_rect().center))
    return stamps.from_mask(pygame.surfarray.array_alpha(sheet).T > 60)


class Drawing(Scene):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.experiment, self.brush = Experiment(LEARNER, Data()), 1
        self.plane, self._brushes = Plane(), Brushes()
        self._diagram, self._replay = Diagram(44), Replay()

    @property
    def is_moving(self) -> bool:
        score = self.experiment.scores()[0]
        return len(set(score.labels.tolist())) == 2 and (score.loss or 0) > GOOD_ENOUGH

    @property
    def is_worth_watching(self) -> bool:
        return self.is_moving

    def tick(self) -> Effect:
        if self.is_moving:
            self.experiment.run(STEPS_A_TICK)
            self.shell.ui.animating = True
        return None

    def apply(self, command: Command) -> Effect:
        if isinstance(command, AddPoints):
            old, new = self.experiment.data.train, command.points
            covered = np.any([old.distances(x, y) < COVERS for x, y in new.xy.tolist()], axis=0)
            command = UseData(Data((old[~covered] + new)[-MOST_POINTS:]), restart=False)
        self.experiment.apply(command, gesture=0)
        return None

    def _stamp_letter(self, text: str) -> Effect:
        if not text.isalnum():
            raise ValueError("Pick a letter.")
        return UseData(Data(letter_stamp(text.upper()[0])))

    def _fill(self) -> Effect:
        drawing = self.experiment.data.train
        return UseData(Data(stamps.ground_around(drawing, 1 - int(drawing.labels[0])) + drawing))

    def draw(self, ui: Ui) -> None:
        _, room = page(ui, "Teach it your drawing")
        experiment = self.experiment
        points, score = experiment.data.train, experiment.scores()[0]
        place = (
            cut_top(room, min(room.w, room.h - 470))
            if ui.upright
            else cut_left(room, min(room.h, room.w - 520))
        )
        area = inset(square_in(place), 4)
        ui.add(Control("field", area, drag=partial(self._brushes.paint, self.plane, self.brush)))
        if experiment.step:
            self.plane.draw(ui, area, experiment.network, calm=True)
        else:
            self.plane.rect = area
            ui.panel(area, theme.FAINT if len(points) else theme.ACCENT, theme.WELL)
        if not len(points):
            ui.icon("pencil", (area.centerx, area.centery - 50), 90, theme.BORDER)
            ui.label("Paint here", (area.centerx, area.centery + 40), 40, theme.DIM, bold=True)
        self.plane.draw_points(
            ui, points, score.wrong if experiment.step else None, size=area.w / 40
        )
        self._draw_tools(ui, room)

    def _draw_tools(self, ui: Ui, rect: FRect) -> None:
        experiment = self.experiment
        colours = len(set(experiment.data.train.labels.tolist()))
        ui.panel(rect)
        inside = inset(rect, 14, 12)
        right = percent(experiment.scores()[0].accuracy, 0)
        learning = f"Learning… {right} right" if self.is_moving else "It learned your drawing!"
        status = ("Paint, or pick a stamp", "Now add the other colour", learning)[colours]
        ui.text(status, cut_top(inside, 48), 34, theme.LOSS, "centre", True)
        for label, cell in enumerate(columns(cut_top(inside, 80), 2)):
            button(
                ui,
                cell,
                COLOUR_NAMES[label],
                assign(self, "brush", label),
                icon=CLASS_ICONS[label],
                tint=theme.CLASSES[label],
                chosen=self.brush == label,
                size=30,
            )
        stamp_buttons: dict[str, Effect] = {
            "Heart": lambda: UseData(Data(stamps.heart())),
            "Smiley": lambda: UseData(Data(stamps.smiley())),
            "Letter": lambda: Prompt("Which letter?", self._stamp_letter, longest=1),
        }
        for cell, (name, effect) in zip(
            columns(cut_top(inside, 64), 3), stamp_buttons.items(), strict=True
        ):
            button(ui, cell, name, effect, size=24, primary=name == "Heart" and not colours)
        fill, clear = columns(cut_bottom(inside, 60), 2)
        button(
            ui,
            fill,
            "Fill the rest",
            self._fill if colours == 1 else None,
            primary=colours == 1,
            size=24,
        )
        button(ui, clear, "Start again", UseData(Data()) if colours else None, icon="bin", size=24)
        self._diagram.draw(ui, inset(inside, 16, 2), experiment.network)
        if self.is_moving:
            self._replay.loop(ui, experiment)
            self._replay.draw(ui, self._diagram)
