"""The arithmetic of one point, one neuron and one weight of the live network."""

from functools import partial
from math import ceil

from pygame import FRect

from nnsim.core.network import Neuron, Weight
from nnsim.game.experiment import Experiment
from nnsim.game.names import name_of
from nnsim.game.playback import Phase
from nnsim.game.trace import Trace
from nnsim.game.working import NUDGE, Working
from nnsim.panels.view import View
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.controls import Control
from nnsim.ui.effects import assign
from nnsim.ui.formula import formula, formula_height
from nnsim.ui.layout import cells, columns, cut_bottom, cut_top, inset
from nnsim.ui.numbers import factor, fixed, measured, precise, squashed
from nnsim.ui.widgets import button, choices, stepper


class InspectorPanel:
    def __init__(self) -> None:
        self.tab = Phase.FORWARD
        self.nudging = False
        self._followed: Phase | None = None

    def draw(self, ui: Ui, rect: FRect, experiment: Experiment, view: View) -> None:
        ui.panel(rect)
        room = inset(rect, 12, 8)
        train, playback = experiment.data.train, experiment.playback
        if not len(train):
            ui.paragraph("Add a point to see its maths.", room, align="centre", middle=True)
            return
        if playback.phase is not self._followed:
            self._followed = playback.phase
            self.tab = self.tab if playback.phase is None else playback.phase
        trace = experiment.trace()
        (x, y), label = train.xy[view.point].tolist(), int(train.labels[view.point])
        sheet = Sheet(ui, room, trace, Working(trace.before, x, y, label), view)

        across, upward = experiment.data.axes
        point, caption = f"({fixed(x, 2)}, {fixed(y, 2)})", "Point"
        if not (across.is_plain and upward.is_plain):
            caption = f"Point, which is scaled to {point}"
            point = f"({measured(across.value(x))}, {measured(upward.value(y))})"
        stepper(
            ui,
            cut_top(room, 68),
            caption,
            f"{point} is {experiment.data.class_names[label][:12]}",
            lambda way: assign(view, "point", (view.point + way) % len(train)),
            name="Point",
        )
        tabs = {phase: phase.name.title() for phase in Phase}
        choices(ui, cut_top(room, theme.TARGET), tabs, self.tab, partial(assign, self, "tab"))
        if self.tab is Phase.UPDATE:
            toggle = assign(self, "nudging", not self.nudging)
            button(ui, cut_bottom(room, theme.TARGET), "Nudge test", toggle, chosen=self.nudging)
        (sheet.forward, sheet.loss, sheet.backward, sheet.nudge if self.nudging else sheet.update)[
            self.tab
        ]()


class Sheet:
    """Writes lines of working, from the top of `room` down."""

    def __init__(self, ui: Ui, room: FRect, trace: Trace, working: Working, view: View) -> None:
        self.ui, self.room, self.trace, self.working, self.view = ui, room, trace, working, view
        self.architecture = trace.before.architecture
        part = view.selected if view.selected and view.selected.layer >= 0 else working.output
        self.neuron = Neuron(part.layer, part.row)
        self.weight = part if isinstance(part, Weight) else Weight(*self.neuron, 0)
        self.gap = 12 if max(self.architecture.sizes) <= 4 else 2
        self.is_output = self.neuron == working.output

    def name(self, part: Neuron | Weight) -> str:
        return name_of(self.architecture, part)

    def say(self, text: str) -> None:
        height = self.ui.paragraph_height(text, self.room.w)
        self.ui.paragraph(text, cut_top(self.room, height, self.gap), colour=theme.DIM)

    def write(self, markup: str) -> None:
        formula(self.ui, markup, cut_top(self.room, formula_height(markup, 19), self.gap), 19)

    def terms(self, terms: list[tuple[str, str, Neuron | Weight]]) -> None:
        """A list of products. Pressing one selects its part of the network."""
        across = 1 if len(terms) <= 6 else 2
        down = ceil(len(terms) / across)
        size = 17 if across == 1 else theme.SMALL
        places = cells(cut_top(self.room, down * (size * 1.35 + 2), 3), across, down, 2)
        for place, (name, product, part) in zip(places, terms, strict=False):
            control = Control(
                self.ui.unique(f"term {name}"),
                place,
                partial(self.view.select, part),
                focusable=False,
            )
            if self.ui.add(control) is not None or part == self.view.selected:
                self.ui.rect(place, theme.RAISED, 4)
            left, right = columns(inset(place, 4, 0), (1, 4), 4)
            self.ui.text(name, left, size, theme.DIM)
            self.ui.text(product, right, size)

    def forward(self) -> None:
        working, neuron = self.working, self.neuron
        self.say(f"{self.name(neuron)}: multiply each weight by its input, and add the bias.")
        count = self.architecture.sizes[neuron.layer]
        terms: list[tuple[str, str, Neuron | Weight]] = []
        for column in range(count):
            weight = Weight(*neuron, column)
            strength, value = working.network[weight], working.input_of(weight)
            source = working.activation(Neuron(neuron.layer - 1, column))
            product = f"{fixed(strength)} × {factor(squashed(source, value))}"
            result = f" = {fixed(strength * value)}" if count < 6 else ""
            terms.append((self.name(Neuron(neuron.layer - 1, column)), product + result, weight))
        bias = Weight(*neuron, count)
        self.terms([*terms, ("bias", fixed(working.network[bias]), bias)])
        z, passed = (
            fixed(working.sum(neuron)),
            squashed(working.activation(neuron), working.value(neuron)),
        )
        self.write(f"z = {z}")
        if self.is_output:
            self.write(f"<forward:p> = \\frac{{1}}{{1 + e^{{−z}}}} = <forward:{passed}>")
        elif neuron in self.architecture.switched_off:
            self.say("It is switched off, so it passes on 0.")
        else:
            activation = self.architecture.activation.replace("_", " ")
            self.write(f"<forward:{self.name(neuron)}> = {activation}({z}) = <forward:{passed}>")
        if self.view.selected is None:
            self.say("Click any point, neuron or edge to see its own maths.")

    def loss(self) -> None:
        working, p = self.working, squashed("sigmoid", self.working.probability)
        self.say(
            f"This point's class is y = {working.label}. The network gives y = 1 the chance p."
        )
        self.write(f"<forward:p> = {p}")
        rule = f"−ln p = −ln {p}" if working.label else f"−ln(1 − p) = −ln(1 − {p})"
        self.write(f"<loss:L> = {rule} = <loss:{precise(working.loss)}>")
        self.say(f"Training lowers the mean of this over the batch of {self.trace.batch_size:,}:")
        self.write(f"mean <loss:L> = <loss:{precise(self.trace.loss)}>")

    def backward(self) -> None:
        working, neuron, weight = self.working, self.neuron, self.weight
        delta, error = precise(working.delta(neuron)), precise(working.delta(working.output))
        self.write(
            f"<backward:δ_{{output}}> = p − y = "
            f"{squashed('sigmoid', working.probability)} − {working.label} = {error}"
        )
        if not self.is_output:
            self.say(f"Blame comes back to {self.name(neuron)} as δ × weight:")
            later = [
                Neuron(neuron.layer + 1, row)
                for row in range(self.architecture.sizes[neuron.layer + 2])
            ]
            self.terms(
                [
                    (self.name(source), f"{precise(d)} × {factor(fixed(w))}", source)
                    for source, (d, w) in zip(later, working.blame_terms(neuron), strict=True)
                ]
            )
            product = f"{precise(working.blame(neuron))} × {factor(precise(working.slope(neuron)))}"
            self.write(f"<backward:δ> = total × slope = {product} = {delta}")
        self.say(f"The gradient of {self.name(weight)} is δ × its input:")
        product = f"{delta} × {factor(fixed(working.input_of(weight)))}"
        self.write(
            f"\\frac{{∂L}}{{∂w}} = {product} = <backward:{precise(working.gradient(weight))}>"
        )
        mean = self.trace.gradients[weight.layer][weight.row, weight.column]
        self.write(f"mean over the batch = <backward:{precise(float(mean))}>")

    def update(self) -> None:
        trace, weight, method = self.trace, self.weight, self.trace.method
        place = (weight.row, weight.column)
        mean, total = (
            float(each[weight.layer][place]) for each in (trace.gradients, trace.penalised)
        )
        old, new = trace.before[weight], trace.after[weight]
        self.say(f"What step {trace.step + 1:,} does to {self.name(weight)}:")
        self.write(f"mean gradient = <backward:{precise(mean)}>")
        if total != mean:
            self.write(f"with the penalty, {precise(total - mean)}: <backward:{precise(total)}>")
        if trace.blows_up:
            self.say("This step would blow the weights up, so it is not taken.")
            return
        if method.optimizer != "sgd":
            total = (old - new) / method.learning_rate
            self.write(f"blended with the past by {method.optimizer}: <backward:{precise(total)}>")
        self.write("<weight:old> − η × <backward:gradient> = <weight:new>")
        product = f"{method.learning_rate:g} × <backward:{factor(precise(total))}>"
        self.write(f"<weight:{fixed(old)}> − {product} = <weight:{fixed(new)}>")

    def nudge(self) -> None:
        nudge = self.working.nudge(self.weight)
        self.say(
            f"Move {self.name(self.weight)} by {NUDGE} each way, and measure this point's loss."
        )
        self.write(f"<loss:L_{{+}}> = {fixed(nudge.higher, 8)}")
        self.write(f"<loss:L_{{−}}> = {fixed(nudge.lower, 8)}")
        self.write(
            f"\\frac{{L_{{+}} − L_{{−}}}}{{{2 * NUDGE}}} = <backward:{fixed(nudge.slope, 6)}>"
        )
        self.write(f"backprop says <backward:{fixed(self.working.gradient(self.weight), 6)}>")
