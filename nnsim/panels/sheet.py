"""Lines of working, for the inspector: a page for each phase of a step."""

from collections.abc import Callable

import numpy as np
from pygame import FRect

from nnsim.core.heads import MAX_INPUTS
from nnsim.core.network import Neuron, Weight
from nnsim.game.data import Data
from nnsim.game.names import name_of
from nnsim.game.settings import shown
from nnsim.game.trace import Trace
from nnsim.game.worked_example import NUDGE, WorkedExample
from nnsim.messages import NO_TEXT, Text, _, joined, local, verbatim
from nnsim.panels.head_maths import maths_of
from nnsim.panels.view import Part
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control
from nnsim.ui.effects import Call
from nnsim.ui.formula import Formula
from nnsim.ui.labels import Label, OneLine
from nnsim.ui.layout import Grow, Node, Pad, Row, Stack, Unmeasured, Unseen, grid
from nnsim.ui.numbers import factor, fixed, precise, squashed
from nnsim.ui.panel import panel
from nnsim.ui.styles import LEAD, Display, roomier
from nnsim.ui.widgets import Behind

LARGEST_TERMS = 8
Term = tuple[Text, str, Part]  # a name, its product, and the part that pressing it selects


def _say(text: Text) -> Node:
    return Label(text, colour=theme.DIM)


def _write(markup: Text | str) -> Node:
    """A plain string has no words in it."""
    return Formula(markup if isinstance(markup, Text) else verbatim(markup), LEAD)


@panel
def _room_for(names: tuple[Text, ...]) -> Node:
    """As a panel, it is measured once for all the lines."""
    return Unseen(OneLine(NO_TEXT, like=names))


class Sheet:
    def __init__(
        self,
        trace: Trace,
        example: WorkedExample,
        data: Data,
        selected: Part | None,
        select: Callable[[Part], None],
    ) -> None:
        self.trace, self.example, self.selected, self.select = trace, example, selected, select
        self.architecture = trace.before.architecture
        self.data, self.maths = data, maths_of(self.architecture.head)
        # Of many outputs, the right class's is the one that the loss is about.
        self.judged = Neuron(example.output.layer, int(example.label) * (len(example.outputs) > 1))
        part = selected if selected and selected.layer >= 0 else self.judged
        self.neuron = Neuron(part.layer, part.row)
        first = self._largest_terms(self.neuron)[0][0]
        self.weight = part if isinstance(part, Weight) else Weight(*self.neuron, first)

    def name(self, part: Part) -> Text:
        return name_of(self.architecture, part, self.data.shown_classes)

    def terms(self, terms: list[Term], across: int = 2) -> list[Node]:
        """Many come in several blocks, so that a page can turn between them."""
        room = _room_for(tuple(term[0] for term in terms))

        def line(index: int, name: Text, product: str, part: Part) -> Node:
            def light(canvas: Canvas, rect: FRect) -> None:
                lift = canvas.add(
                    Control(f"term-{index}", rect, Call(self.select, part), focusable=False)
                )
                if lift > 0.5 or part == self.selected:
                    canvas.rect(rect, theme.RAISED, 4)

            named = Stack(room, Unmeasured(OneLine(name, colour=theme.DIM)))
            row = Row(named, Grow(OneLine(verbatim(product))))
            return Behind(Pad(row, 4, 1), light)

        lines, across = (
            [line(i, *term) for i, term in enumerate(terms)],
            1 if len(terms) <= 6 or Display.text_size > 100 else across,
        )
        block = 18 if across == 2 else int(7 / roomier(1))
        return [grid(lines[at : at + block], across, 2) for at in range(0, len(lines), block)]

    def forward(self) -> list[Node]:
        example, neuron, name = self.example, self.neuron, self.name(self.neuron)
        count, terms = self.architecture.sizes[neuron.layer], list[Term]()
        is_named = neuron.layer == 0 and self.architecture.width > 2  # which takes more room
        columns, rest = self._largest_terms(neuron)
        for column in columns:
            weight, source = Weight(*neuron, column), Neuron(neuron.layer - 1, column)
            strength, value = example.network[weight], example.input_of(weight)
            product = f"{fixed(strength)} × {factor(squashed(example.activation(source), value))}"
            terms.append(
                (
                    self.name(source),
                    product
                    + f" = {fixed(strength * value)}"
                    * (count < 6 and not is_named and Display.text_size == 100),
                    weight,
                )
            )
        bias = Weight(*neuron, count)
        z, passed = (
            fixed(example.sum(neuron)),
            squashed(example.activation(neuron), example.value(neuron)),
        )
        lines = [
            _say(_("{neuron}: multiply each weight by its input, and add the bias.", neuron=name)),
            *self.terms(
                [*terms, *rest, (_("bias"), fixed(example.network[bias]), bias)], 2 - is_named
            ),
            _write(f"z = {z}"),
        ]
        if self.architecture.is_output(neuron):
            lines.append(_write(self.maths.output(example, neuron)))
            lines += map(_say, filter(None, [self.maths.say_of_output(example, self.data)]))
        elif neuron in self.architecture.switched_off:
            lines.append(_say(_("It is switched off, so it passes on 0.")))
        else:
            activation = shown("activation", self.architecture.activation)
            parts = [
                verbatim(f"<forward:{name}> = "),
                activation,
                verbatim(f"({z}) = <forward:{passed}>"),
            ]
            lines.append(_write(joined(parts, "")))
        invitation = _say(_("Press any neuron or edge to see its own maths."))
        return lines + [invitation] * (self.selected is None)

    def _largest_terms(self, neuron: Neuron) -> tuple[list[int], list[Term]]:
        """The inputs to write out, and a term for the others if they are a picture's hundreds."""
        count = self.architecture.sizes[neuron.layer]
        if count <= MAX_INPUTS:
            return list(range(count)), []
        example = self.example
        products = example.network.layers[0][neuron.row, :-1] * example.spot
        order = np.argsort(-np.abs(products)).tolist()
        name = _("the other {count}", count=count - LARGEST_TERMS)
        return order[:LARGEST_TERMS], [(name, fixed(products[order[LARGEST_TERMS:]].sum()), neuron)]

    def loss(self) -> list[Node]:
        example, maths = self.example, self.maths
        p = maths.passed_on(example, self.judged)
        return [
            _say(maths.say_of_truth(example, self.data)),
            _write(f"<forward:{maths.letter}> = {p}"),
            _write(f"<loss:L> = {maths.loss(example, p)} = <loss:{precise(example.loss)}>"),
            _say(
                _(
                    "Training lowers the mean of this over the batch of {size:,}:",
                    size=self.trace.batch_size,
                )
            ),
            _write(_("mean <loss:L> = <loss:{loss}>", loss=precise(self.trace.loss))),
        ]

    def backward(self) -> list[Node]:
        example, neuron, weight = self.example, self.neuron, self.weight
        is_output, maths = self.architecture.is_output(neuron), self.maths
        output, delta = neuron if is_output else self.judged, precise(example.delta(neuron))
        lines = [
            _write(
                _(
                    "<backward:δ_{{output}}> = {letter} − t = {p} − {t} = {error}",
                    letter=maths.letter,
                    p=maths.passed_on(example, output),
                    t=maths.truth(example, output),
                    error=precise(example.delta(output)),
                )
            )
        ]
        if not is_output:
            later = [
                Neuron(neuron.layer + 1, row)
                for row in range(self.architecture.sizes[neuron.layer + 2])
            ]
            terms: list[Term] = [
                (self.name(source), f"{precise(d)} × {factor(fixed(w))}", source)
                for source, (d, w) in zip(later, example.blame_terms(neuron), strict=True)
            ]
            product = f"{precise(example.blame(neuron))} × {factor(precise(example.slope(neuron)))}"
            lines += [
                _say(_("Blame comes back to {neuron} as δ × weight:", neuron=self.name(neuron))),
                *self.terms(terms, 2 - self.architecture.is_output(later[0])),
                _write(
                    _(
                        "<backward:δ> = total × slope = {product} = {delta}",
                        product=product,
                        delta=delta,
                    )
                ),
            ]
        product = f"{delta} × {factor(fixed(example.input_of(weight)))}"
        mean = float(self.trace.gradients[weight.layer][weight.row, weight.column])
        return [
            *lines,
            _say(_("The gradient of {weight} is δ × its input:", weight=self.name(weight))),
            _write(
                f"\\frac{{∂L}}{{∂w}} = {product} = <backward:{precise(example.gradient(weight))}>"
            ),
            _write(_("mean over the batch = <backward:{mean}>", mean=precise(mean))),
        ]

    def update(self) -> list[Node]:
        trace, weight, method = self.trace, self.weight, self.trace.method
        mean, total = (
            float(each[weight.layer][weight[1:]]) for each in (trace.gradients, trace.penalised)
        )
        old, new = trace.before[weight], trace.after[weight]
        lines = [
            _say(
                _(
                    "What step {step:,} does to {weight}:",
                    step=trace.step + 1,
                    weight=self.name(weight),
                )
            ),
            _write(_("mean gradient = <backward:{mean}>", mean=precise(mean))),
        ]
        if total != mean:
            lines.append(
                _write(
                    _(
                        "with the penalty, {penalty}: <backward:{total}>",
                        penalty=precise(total - mean),
                        total=precise(total),
                    )
                )
            )
        if weight in method.frozen:
            return [*lines, _say(_("It is frozen, so it stays at {value}.", value=fixed(old)))]
        if trace.blows_up:
            return [*lines, _say(_("This step would blow the weights up, so it is not taken."))]
        if method.optimizer != "sgd":
            total, optimizer = (
                (old - new) / method.learning_rate,
                shown("optimizer", method.optimizer),
            )
            lines.append(
                _write(
                    _(
                        "blended with the past by {optimizer}: <backward:{total}>",
                        optimizer=optimizer,
                        total=precise(total),
                    )
                )
            )
        product = f"{local(f'{method.learning_rate:g}')} × <backward:{factor(precise(total))}>"
        return [
            *lines,
            _write(_("<weight:old> − η × <backward:gradient> = <weight:new>")),
            _write(f"<weight:{fixed(old)}> − {product} = <weight:{fixed(new)}>"),
        ]

    def nudge(self) -> list[Node]:
        nudge, name = self.example.nudge(self.weight), self.name(self.weight)
        return [
            _say(
                _(
                    "Move {weight} by {size} each way, and measure this example's loss.",
                    weight=name,
                    size=NUDGE,
                )
            ),
            _write(f"<loss:L_{{+}}> = {fixed(nudge.higher, 8)}"),
            _write(f"<loss:L_{{−}}> = {fixed(nudge.lower, 8)}"),
            _write(
                f"\\frac{{L_{{+}} − L_{{−}}}}{{{local(str(2 * NUDGE))}}} = "
                f"<backward:{fixed(nudge.slope, 6)}>"
            ),
            _write(
                _(
                    "backprop says <backward:{gradient}>",
                    gradient=fixed(self.example.gradient(self.weight), 6),
                )
            ),
        ]
