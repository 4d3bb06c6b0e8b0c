"""What stands around Point Storm's field."""

from collections.abc import Callable

from nnsim.game.arcade.patterns import PATTERNS
from nnsim.game.arcade.storm import RATES
from nnsim.game.arcade.upgrades import Upgrade
from nnsim.input.actions import Intent
from nnsim.messages import Text, _, verbatim
from nnsim.ui import theme
from nnsim.ui.dialogs import dialog_box
from nnsim.ui.effects import Call, Effect
from nnsim.ui.labels import Label, OneLine, icon, meter, number, readout
from nnsim.ui.layout import AtLeast, Column, Grow, Node, Pad, Row, Share
from nnsim.ui.panel import panel
from nnsim.ui.styles import BANNER, DIALOG_TITLE, LEAD, PROSE, READING, SECTION, TITLE
from nnsim.ui.theme import Colour
from nnsim.ui.widgets import Button, caption, slider, tile


@panel
def wave_bar(wave: int, progress: float) -> Node:
    text = _("Wave {number}: {name}", number=wave + 1, name=PATTERNS[wave].name)
    return Pad(
        Row(OneLine(text, PROSE, theme.DIM), Grow(meter(progress, theme.POSITIVE)), gap=16), 8
    )


@panel
def storm_readouts(score: int, combo: int, multiplier: int, loss: str) -> Node:
    cells = (
        (_("Score"), f"{score:,}", theme.ACCENT),
        (_("Combo {count}", count=combo), f"× {multiplier}", theme.TEXT),
        (_("Loss"), loss, theme.LOSS),
    )
    return Row(
        *(
            Share(readout(name, verbatim(value), colour, (), BANNER))
            for name, value, colour in cells
        )
    )


@panel
def gauge(picture: str, label: Text, share: float, colour: Colour) -> Node:
    bar = Grow(meter(share, colour, 18, eased_as=picture))
    return AtLeast(Row(icon(picture, 24, colour), AtLeast(Label(label, LEAD), 84), bar), 0, 28)


@panel
def storm_controls(
    coaching: Text,
    rate: float,
    set_rate: Callable[[float], Effect],
    is_training: bool,
    can_catch: bool,
) -> Node:
    train = Button(
        "train",
        _("Hold to train"),
        (),
        icon="bolt",
        primary=not is_training,
        chosen=is_training,
        style=READING.strong,
        focusable=False,
    )
    catch = Button(
        "catch",
        _("Catch (S)"),
        Intent.STEP,
        chosen=can_catch,
        tint=theme.WRONG,
        style=SECTION,
        focusable=False,
    )
    return Column(
        AtLeast(Label(coaching, TITLE, theme.LOSS, "centre"), 0, 2 * TITLE.pitch),
        slider(
            "rate",
            caption(_("Rate"), LEAD),
            number(f"{rate:g}", LEAD.strong),
            RATES,
            rate,
            set_rate,
        ),
        AtLeast(Row(Grow(train), AtLeast(catch, 170)), 0, 84),
        gap=4,
    )


@panel
def offers(
    upgrades: tuple[Upgrade, ...], bonus: int, wave: int, choose: Callable[[Upgrade], None]
) -> Node:
    tiles = (
        AtLeast(
            tile(
                each.id,
                each.title,
                each.text,
                each.icon,
                Call(choose, each),
                primary=each is upgrades[0],
                style=DIALOG_TITLE,
            ),
            0,
            120,
        )
        for each in upgrades
    )
    news = _(
        "Bonus for shield and energy: {bonus}. Next: {name}", bonus=bonus, name=PATTERNS[wave].name
    )
    return dialog_box(
        _("Wave cleared! Pick an upgrade"),
        Label(news, READING, theme.ACCENT),
        *tiles,
        closable=False,
    )
