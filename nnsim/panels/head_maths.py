"""The lines of maths that depend on what kind of answer a network gives."""

from math import exp

from nnsim.core.heads import Head, ManyClasses, OneNumber, TwoClasses
from nnsim.core.network import Neuron
from nnsim.game.data import Data
from nnsim.game.worked_example import WorkedExample
from nnsim.messages import Text, _, listed
from nnsim.ui.numbers import factor, fixed, measured, precise, squashed


class Maths:
    """Texts hold markup, but for those that `say` something."""

    letter = "p"  # for what an output passes on
    output_rule = "σ({sum})"
    loss_rule = _("<loss:L> = −mean(t ln p + (1−t) ln(1−p)) = <loss:{loss}>")
    loss_sentence = _("The loss scores how wrong the guesses are. Confident mistakes cost most.")

    def passed_on(self, example: WorkedExample, neuron: Neuron) -> str:
        return squashed(example.activation(neuron), example.value(neuron))

    def output(self, example: WorkedExample, neuron: Neuron) -> str:
        p = self.passed_on(example, neuron)
        return f"<forward:p> = \\frac{{1}}{{1 + e^{{−z}}}} = <forward:{p}>"

    def say_of_output(self, example: WorkedExample, data: Data) -> Text | None:
        return None

    def say_of_truth(self, example: WorkedExample, data: Data) -> Text:
        text = _("This example's true class is t = {t}. The network gives t = 1 the chance p.")
        return text.of(t=example.label)

    def loss(self, example: WorkedExample, p: str) -> str:
        return f"−ln p = −ln {p}" if example.label else f"−ln(1 − p) = −ln(1 − {p})"

    def truth(self, example: WorkedExample, neuron: Neuron) -> str:
        return f"{example.targets[neuron.row]:.0f}"


class ManyClassMaths(Maths):
    output_rule = "softmax({sum})"
    loss_rule = _("<loss:L> = −mean(ln p_{{right}}) = <loss:{loss}>")

    def output(self, example: WorkedExample, neuron: Neuron) -> str:
        sums = [example.sum(Neuron(neuron.layer, row)) for row in range(len(example.outputs))]
        steps = [
            "<forward:p>",
            "\\frac{e^{z}}{Σ e^{z}}",
            f"<forward:{self.passed_on(example, neuron)}>",
        ]
        if abs(max(sums)) < 100:  # beyond that, the powers are too long to write
            steps.insert(
                2, f"\\frac{{{precise(exp(sums[neuron.row]))}}}{{{precise(sum(map(exp, sums)))}}}"
            )
        return " = ".join(steps)

    def say_of_output(self, example: WorkedExample, data: Data) -> Text:
        sums = (
            example.sum(Neuron(example.output.layer, row)) for row in range(len(example.outputs))
        )
        return _("Σ adds up all the outputs, whose z are {sums}.", sums=listed(map(fixed, sums)))

    def say_of_truth(self, example: WorkedExample, data: Data) -> Text:
        return _(
            "This example is {name}. Its truth t is 1 at that output, and 0 at the others. The "
            "network "
            "gives it the chance p.",
            name=data.class_name(int(example.label), 20),
        )

    def loss(self, example: WorkedExample, p: str) -> str:
        return f"−ln p = −ln {p}"


class NumberMaths(Maths):
    letter, output_rule = "a", "{sum}"
    loss_rule = _("<loss:L> = mean(½ (a − t)^{{2}}) = <loss:{loss}>")
    loss_sentence = _("The loss scores how far off the answers are. Large misses cost most.")

    def output(self, example: WorkedExample, neuron: Neuron) -> str:
        return f"<forward:a> = z = <forward:{self.passed_on(example, neuron)}>"

    def say_of_output(self, example: WorkedExample, data: Data) -> Text | None:
        if not data.target or data.target.is_plain:
            return None
        own = measured(data.target.reading(example.answer))
        return _("That is scaled. In the data's own units, it is {answer}.", answer=own)

    def say_of_truth(self, example: WorkedExample, data: Data) -> Text:
        t = fixed(example.label)
        if not data.target or data.target.is_plain:
            return _("This example's true number is t = {t}. The network answers a.", t=t)
        own = measured(data.target.reading(example.label))
        return _(
            "This example's number is {own}, scaled to t = {t}. The network answers a.",
            own=own,
            t=t,
        )

    def loss(self, example: WorkedExample, p: str) -> str:
        return f"½ ({p} − {self.truth(example, example.output)})^{{2}}"

    def truth(self, example: WorkedExample, neuron: Neuron) -> str:
        return factor(fixed(example.label))


_MATHS = {TwoClasses: Maths(), ManyClasses: ManyClassMaths(), OneNumber: NumberMaths()}


def maths_of(head: Head) -> Maths:
    return _MATHS[type(head)]
