"""Beat Backprop."""

import numpy as np
from pygame import FRect, Vector2

from nnsim.game.arcade.race import ROUNDS, TARGET, Race, Stage
from nnsim.game.commands import Command
from nnsim.game.experiment import Experiment
from nnsim.game.names import all_weights
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.input.actions import Intent
from nnsim.panels.field import MOST_LINES, FieldPanel
from nnsim.panels.network import NetworkPanel
from nnsim.panels.view import View
from nnsim.scenes.arcade.cabinet import Cabinet, Interval
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.effects import Effect
from nnsim.ui.figures.diagram import Diagram
from nnsim.ui.figures.plane import Plane
from nnsim.ui.figures.pulses import Replay
from nnsim.ui.layout import box, cut_bottom, cut_left, cut_right, cut_top, halves, inset, square_in
from nnsim.ui.numbers import percent
from nnsim.ui.particles import Particles
from nnsim.ui.widgets import button, meter

MOST_ARROWS = 14


class RaceScene(Cabinet):
    name, title = "race", "Beat Backprop"
    rules = (
        (
            "flag",
            theme.FORWARD,
            f"Same points, same starting weights. First to {TARGET:.0%} right wins the round.",
        ),
        (
            "move",
            theme.ACCENT,
            "Drag a line's two handles to move and turn it. Drag an edge up or down.",
        ),
        ("help", theme.BACKWARD, "Stuck? A hint shows the true gradient as arrows: follow them."),
        ("network", theme.POSITIVE, "Five rounds, and the network grows. How far can you keep up?"),
    )

    @property
    def score(self) -> int:
        return self.race.score

    def new_game(self) -> None:
        self.race = Race(self.seed)
        self._set_up_round()

    def _set_up_round(self) -> None:
        self.field, self.network, self.view = FieldPanel(), NetworkPanel(), View(show_lines=True)
        self._plane, self._diagram, self._replay = Plane(), Diagram(), Replay()
        self._particles, self._ticks_waiting = Particles(), 0

    def _next_round(self) -> None:
        self.race.next_round()
        self._set_up_round()

    def apply(self, command: Command) -> Effect:
        self.race.apply(command)
        return None

    def on_intent(self, intent: Intent) -> Effect:
        return (
            self.race.ask_for_hint
            if self.is_playing and intent is Intent.STEP
            else super().on_intent(intent)
        )

    def tick(self) -> Effect:
        if not self.is_playing:
            return None
        race, ui = self.race, self.shell.ui
        race.tick()
        if race.stage is Stage.RACING:
            return None
        self._ticks_waiting += 1
        has_won = race.wins[-1]
        if self._ticks_waiting == 1:
            ui.sound.play("win" if has_won else "lose")
            winner = self.field.plane if has_won else self._plane
            self._particles.burst(ui, winner.rect.center, theme.ACCENT, 60, 420)
        if self._ticks_waiting < TICKS_PER_SECOND:
            return None
        if race.stage is Stage.OVER:
            return self.game_over("The race is over.", race.verdict())
        scores = (
            f"You: {percent(race.player.accuracy, 0)}. Backprop: {percent(race.rival.accuracy, 0)}."
        )
        coming = ROUNDS[race.number + 1]
        text = f"{scores}\n\nNext: {coming.title.lower()}. {coming.advice}"
        return Interval(
            "You win the round!" if has_won else "Backprop wins the round",
            text,
            [("Next round", self._next_round)],
        )

    def draw_game(self, ui: Ui, bar: FRect, room: FRect) -> None:
        race = self.race
        hint = Intent.STEP if race.hints and not race.is_hinting else None
        button(ui, cut_right(bar, 150), f"Hint (S) × {race.hints}", hint, name="Hint", size=18)
        ui.text(f"Score {race.score:,}", cut_right(bar, 130, 16), 22, theme.ACCENT, "right", True)
        ui.text(f"Round {race.number + 1} of {len(ROUNDS)}", bar, 22, theme.DIM)
        advice = (
            "Follow the magenta arrows: they point downhill."
            if race.is_hinting
            else race.round.advice
        )
        ui.text(advice, cut_bottom(room, 44), 26, theme.LOSS, "centre", True)
        mine, theirs = halves(room)

        field, network = self._side(ui, mine, "You", race.player, theme.ACCENT)
        self.view.keep_valid(race.player)
        self.field.draw_plane(ui, field, race.player, self.view)
        self.network.draw_diagram(ui, network, race.player, self.view)
        if race.is_hinting:
            self._draw_gradient(ui)

        field, network = self._side(
            ui, theirs, f"Backprop, step {race.rival.step}", race.rival, theme.BACKWARD
        )
        self._plane.draw(ui, field, race.rival.network, calm=True)
        self._plane.draw_points(ui, race.rival.data.train, race.rival.scores()[0].wrong)
        self._diagram.draw(ui, inset(network, 28, 0), race.rival.network)
        if race.ticks > 0 and race.stage is Stage.RACING:
            self._replay.loop(ui, race.rival)
            self._replay.draw(ui, self._diagram)
        self.draw_countdown(ui, race.ticks, field)
        self._particles.draw(ui)

    def _side(
        self, ui: Ui, rect: FRect, name: str, experiment: Experiment, colour: theme.Colour
    ) -> tuple[FRect, FRect]:
        """Draws a racer's heading, and returns the places for its field and its network."""
        ui.panel(rect)
        inside = inset(rect, 12, 8)
        heading, share = cut_top(inside, 36, 4), experiment.accuracy
        ui.text(name, cut_left(heading, 210), 24, colour, bold=True)
        ui.text(percent(share, 0), cut_right(heading, 64), 26, align="right", bold=True)
        track = box(heading.center, heading.w, 14)
        meter(ui, track, ui.ease(str(colour), share), colour)
        ui.rect(box((track.x + track.w * TARGET, track.centery), 3, 26), theme.WHITE)
        if ui.upright:
            return square_in(cut_left(inside, inside.w * 0.6)), inside
        network = cut_bottom(inside, max(150, inside.h - inside.w))
        return square_in(inside), network

    def _draw_gradient(self, ui: Ui) -> None:
        """Arrows show the way that one step of gradient descent would move things."""
        player, plane = self.race.player, self.field.plane
        gradients = player.trace().gradients
        flat = np.hstack([layer.ravel() for layer in gradients])
        weights, steepest = (
            all_weights(player.network.architecture),
            max(float(np.abs(flat).max()), 1e-9),
        )
        for index in np.argsort(np.abs(flat))[-MOST_ARROWS:]:
            start, end = self.network.diagram.ends_of(weights[index])
            share = float(flat[index]) / steepest
            _arrow(ui, start.lerp(end, 0.3), Vector2(0, np.sign(share) * 14 + 18 * share))
        if len(gradients[0]) <= MOST_LINES:
            for row, handles in self.field.lines.handles.items():
                a, b, _ = player.network.layers[0][row].tolist()
                for handle in handles:
                    # Where the sum is to fall, the line moves towards its + side.
                    fall = float(gradients[0][row] @ (*plane.to_plane(handle), 1))
                    if (a or b) and abs(fall) > 0.05 * steepest:
                        _arrow(ui, handle, Vector2(a, -b).normalize() * np.sign(fall) * 60)


def _arrow(ui: Ui, start: Vector2, reach: Vector2) -> None:
    if reach:
        tip, back = start + reach, reach.normalize() * -10
        for colour, thickness in ((theme.GROUND, 7), (theme.BACKWARD, 3.5)):
            ui.line(
                [start, tip, tip + back.rotate(35), tip, tip + back.rotate(-35)], colour, thickness
            )
