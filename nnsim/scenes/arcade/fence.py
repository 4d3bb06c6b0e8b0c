"""Fence."""

from collections.abc import Callable
from dataclasses import replace

from pygame import FRect

from nnsim.core.network import Architecture
from nnsim.game.arcade.fences import BOWL, Fence, inside
from nnsim.game.arcade.meadow import (
    BACKPROP_STEPS,
    FULL_DANGER,
    GRACE,
    MOST_FENCES,
    Meadow,
    Status,
    Ware,
)
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, Text, _, joined, plural
from nnsim.panels.arcade import Offer, coaching, gauge, score_row, shop, wave_bar
from nnsim.panels.meadow import MeadowField
from nnsim.scenes.arcade.game import BREATH, ArcadeGame
from nnsim.scenes.arcade.hands import Hands
from nnsim.scenes.arcade.steering import PICKS
from nnsim.scenes.base import square_beside
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Call, Effect
from nnsim.ui.figures.diagram import diagram_in
from nnsim.ui.figures.fences import FENCE_COLOURS, on_screen
from nnsim.ui.figures.labels import feature_names
from nnsim.ui.figures.plane import place_of
from nnsim.ui.figures.pointing import draw_arrow, draw_hand
from nnsim.ui.figures.wiring import LiveWiring, Wiring, wiring
from nnsim.ui.frame import Frame
from nnsim.ui.geometry import box, inset
from nnsim.ui.labels import Label
from nnsim.ui.layout import (
    AtLeast,
    Card,
    Column,
    Grow,
    Node,
    Pad,
    Picture,
    Rest,
    Row,
    Square,
    Stack,
)
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, LEAD, SECTION
from nnsim.ui.widgets import Button

WARES = {
    Ware.FENCE: (_("A fence"), _("One more straight fence. Each is a neuron."), "fence"),
    Ware.RING: (
        _("A round fence"),
        _("It can go all the way round a camp. You can have two."),
        "ring",
    ),
    Ware.BACKPROP: (
        _("Backprop, twice"),
        _("A button that improves your fences, but resets the multiplier."),
        "bolt",
    ),
    Ware.SHEEPDOG: (
        _("A sheepdog"),
        _("It leads away the camp with the paw."),
        "paw",
    ),
    Ware.REST: (
        _("A rest"),
        _("You have all seven fences. Resting empties the danger meter."),
        "shield",
    ),
}
SWING_ADVICE = _("Drag a fence to slide it. Pull a round post to swing it.")
DANGER_ADVICE = _("Too many are upset, so the danger rises. Fence them off!")
ALL_FENCES = _("You have all seven fences.")
DEMO_SECONDS = 1.8
NEURON_SIZE = 52


class FenceScene(ArcadeGame):
    name = "fence"

    @property
    def score(self) -> int:
        return self.meadow.score

    @property
    def has_begun(self) -> bool:
        return self.meadow.status is not Status.WAITING

    @property
    def is_steered(self) -> bool:
        return not self.ending and self.meadow.status is not Status.SHOPPING

    def new_game(self) -> None:
        self.meadow, self.field = Meadow(self.seed), MeadowField()
        self.hands, self._wiring = Hands(self.meadow), LiveWiring(NEURON_SIZE)
        self._held: set[int] = set()
        self._shopped = 0.0  # seconds
        self._bought: Fence | None = None  # for this wave, as it was when it arrived
        self._ghost: tuple[complex, complex, float] | None = None
        self._advice, self._advised = _("Drag the fence between the two flocks."), 0.0

    def verdict(self) -> list[Text]:
        meadow = self.meadow
        upset = plural(
            "{count} animal was on the wrong colour.",
            "{count} animals were on the wrong colour.",
            meadow.wrong_count,
        )
        moral = _("Each fence was a hidden neuron. The output learned how to use them.")
        full = _("The danger meter filled up.")
        return [
            _("You got as far as wave {wave}.", wave=meadow.wave + 1),
            joined([full if meadow.status is Status.OVER else NO_TEXT, upset])
            if meadow.wrong_count
            else NO_TEXT,
            _("You still had Backprop to use.") if meadow.charges else moral,
        ]

    def on_game_intent(self, intent: Intent) -> Effect:
        if intent in PICKS:
            self.hands.choose(PICKS[intent])
        elif intent in (Intent.START, Intent.STEP) and self.meadow.backpropagate():
            self.services.frame.sound.play("combo", -3)
        return None

    def tick_game(self, frame: Frame) -> None:
        meadow, before, upset = self.meadow, self.meadow.status, self.meadow.wrong_count
        self.hands.steer(frame.input)
        multiplier = meadow.multiplier
        for landing in meadow.tick():
            self.field.greet(frame, landing)
            if meadow.multiplier < multiplier and not landing.points:
                place = place_of(landing.animal.spot)
                self.field.particles.pop(frame, place, _("Wrong colour! Back to × 1"), theme.WRONG)
            frame.sound.play(
                "hit" if landing.points else "miss", meadow.multiplier * bool(landing.points)
            )
        if upset > 1 and not meadow.wrong_count:
            frame.sound.play("catch")
        if (
            meadow.danger > 0.7 * FULL_DANGER
            and meadow.danger_rate > 0
            and meadow.wave_ticks % 30 == 1
        ):
            frame.sound.play("tone", 4)
        is_shopping = meadow.status is Status.SHOPPING
        self._shopped = self._shopped + 1 / TICKS_PER_SECOND if is_shopping else 0
        if is_shopping and before is not Status.SHOPPING:
            frame.sound.play("win")
            self.field.celebrate(frame, meadow)
        if meadow.status is Status.OVER:
            self.end()

    def _buy(self, ware: Ware) -> None:
        meadow, frame, count = self.meadow, self.services.frame, len(self.meadow.fences)
        herd = [*meadow.flocks.herd]
        meadow.buy(ware)
        if gone := [each for each in herd if each.camp not in meadow.flocks.camps]:
            self.field.see_off(frame, gone)
        frame.input.focus = None
        self._bought = None
        if len(meadow.fences) > count:
            self._bought, self.hands.chosen = meadow.fences[-1], count
            self._land(frame, count)

    def _land(self, frame: Frame, index: int) -> None:
        frame.sound.play("thud")
        self.field.thump(frame, self.meadow, index)

    def _touch(self, drag: Drag) -> None:
        if not self.ending:
            self.hands.drag(drag)

    def update_game(self, frame: Frame) -> None:
        meadow, hands = self.meadow, self.hands
        held = set() if self.ending else hands.held(frame.input)
        for index in self._held - held:
            self._land(frame, index)
        self._held, pointed = held, frame.input.pointing_at("field")
        lit = held or (
            {hands.chosen}
            if hands.uses_keys or not pointed
            else {hands.nearest(*pointed[::-1]).index}
        )
        self.field.update(frame, meadow, held, lit, None if self.ending else meadow.pest)
        self._wiring.update(frame, meadow.network, slice=BOWL)
        self._ghost = None if held or self.ending else self._demonstration(frame)
        if frame.time - self._advised > 0.7:
            self._advice, self._advised = self._advise(), frame.time

    @property
    def _is_parked(self) -> bool:
        """Whether the fence that was bought for this wave still stands where it came."""
        return self.meadow.status is Status.PLAYING and self.meadow.fences[-1] == self._bought

    @property
    def _is_askew(self) -> bool:
        """Whether the first fence has been swung so far that no slide would part the flocks."""
        meadow = self.meadow
        slid = replace(meadow.fences[0], middle=meadow.first_move)
        return meadow.status is Status.WAITING and not meadow.is_parted_by(slid)

    def _demonstration(self, frame: Frame) -> tuple[complex, complex, float] | None:
        """A hand shows how to slide a fence, and later how to swing a new one."""
        meadow = self.meadow
        fence = meadow.fences[-1]
        share = (
            0 if frame.reduced_motion else min(frame.time % DEMO_SECONDS / DEMO_SECONDS * 1.4, 1)
        )
        if self._is_askew:  # its first post goes to where the fence would face the flocks
            arm = meadow.first_move / abs(meadow.first_move) * 2j * abs(fence.arm)
            post, pivot = self.field.handles[0]
            return post, inside(min(pivot + arm, pivot - arm, key=lambda at: abs(at - post))), share
        if meadow.status is Status.WAITING:
            return fence.middle, meadow.first_move, share
        if self._is_parked and meadow.wave <= 2 and not (fence.is_ring or self.hands.has_turned):
            swing = fence.along * 1.2j
            post = self.field.handles[-1][0]
            return post, post + (swing if abs(post + swing) < abs(post - swing) else -swing), share
        return None

    def _advise(self) -> Text:
        meadow = self.meadow
        if self._is_askew:
            return SWING_ADVICE
        if meadow.status is Status.WAITING:
            return _("Drag the fence between the two flocks.")
        if meadow.steps_left:
            text = _("Backprop is moving your fences: step {step} of {count}")
            return text.of(step=BACKPROP_STEPS - meadow.steps_left, count=BACKPROP_STEPS)
        if meadow.is_stampede:
            return _("All happy, so here they come!")
        if not meadow.wrong_count:
            return _("Every newcomer that lands on its own colour scores.")
        if not meadow.is_calm and meadow.is_torn:
            return _("The network cannot tell some camps apart. Put a fence between them!")
        if meadow.danger_rate > 0 and meadow.danger > FULL_DANGER / 4:
            return DANGER_ADVICE
        is_learner = meadow.wave in (1, 2) and not self.hands.has_turned
        if meadow.fences[self.hands.chosen].is_ring and (is_learner or self._is_parked):
            return _("Drag the round fence over a camp. Pull its post to resize it.")
        if is_learner:
            return SWING_ADVICE
        if meadow.wave and meadow.wave_ticks < GRACE:
            return _("A new camp! Fence it off from the other flock.")
        if meadow.danger_rate > 0:
            return DANGER_ADVICE
        return _("The upset ones are on the wrong colour. Fence them off!")

    def _offer(self, ware: Ware) -> Offer:
        """Each keeps its place, so that a quick hand buys what it meant to."""
        title, text, picture = WARES[ware]
        if ware is Ware.REST and not self.meadow.danger:
            title, text = _("Carry on"), ALL_FENCES
        if ware in (Ware.BACKPROP, Ware.SHEEPDOG):
            text = joined([text, _("Then it is sold out for 3 waves.")])
        if ware in self.meadow.offers:
            return Offer(ware, title, text, picture, Call(self._buy, ware))
        waves = self.meadow.waves_until(ware)
        text = plural("Here after {count} more wave", "Here after {count} more waves", waves)
        limit = ALL_FENCES if len(self.meadow.fences) == MOST_FENCES else _("You have them all.")
        return Offer(ware, title, text if waves else limit, picture, None)

    def _danger_rule(self) -> Text:
        meadow = self.meadow
        if meadow.is_calm:
            return _("The danger cannot rise while the flocks settle in.")
        text = _("Upset: {count}. With more than {most}, the danger rises.")
        return text.of(count=meadow.wrong_count, most=int(meadow.forgiven))

    def _side(self) -> Node:
        meadow = self.meadow
        danger = round(meadow.danger / FULL_DANGER, 2)
        if meadow.status is Status.SHOPPING:
            news = _("Some were upset, so there is no bonus.")
            if meadow.bonus:
                news = _("All happy at the end: +{bonus:,}!", bonus=meadow.bonus)
            news = joined([news, _("Pick one.") if len(meadow.offers) > 1 else NO_TEXT])
            offers = tuple(map(self._offer, meadow.shelf))
            title = _("Wave {wave} done!", wave=meadow.wave + 1)
            rest = shop(title, news, offers, self._shopped > BREATH)
        else:
            can = meadow.status is Status.PLAYING and not meadow.steps_left
            foot = _foot(meadow.charges, can, not meadow.charges or self.hands.uses_keys)
            playing = _playing(self._advice, self._wiring.shown, meadow.wave > 0, foot)
            rest = Column(Label(self._danger_rule(), BODY, theme.DIM), Rest(playing), gap=6)
        top = score_row(meadow.score, meadow.streak, meadow.multiplier, self.best)
        return _card(top, gauge("warning", _("Danger"), danger, theme.WRONG), rest)

    def layout(self, screen: Screen) -> Node:
        meadow = self.meadow
        layers = (self.field.layout(), _touchable(self._touch), _ghost(self._ghost))
        field = Square(Stack(*layers, self.fireworks()))
        side = self.ending_card(self.ending) if self.ending else self._side()
        progress = round(meadow.wave_ticks / meadow.wave_length, 2)
        bar = wave_bar(_("Wave {number}", number=meadow.wave + 1), progress)
        return self.page(bar, square_beside(field, side, screen.upright, 520))


@panel
def _touchable(touch: Callable[[Drag], Effect]) -> Node:
    return Picture(
        lambda canvas, rect: canvas.add(Control("field", rect, drag=touch, focusable=False))
    )


@panel
def _ghost(move: tuple[complex, complex, float] | None) -> Node:
    if move is None:
        return Node()

    def draw(canvas: Canvas, rect: FRect) -> None:
        start, end = on_screen(rect, move[0]), on_screen(rect, move[1])
        draw_arrow(canvas, start, end, theme.WHITE)
        draw_hand(canvas, start.lerp(end, move[2]), 62)

    return Picture(draw)


@panel
def _card(top: Node, danger: Node, rest: Node) -> Node:
    return Card(Column(top, danger, Rest(rest)), 16, 12)


@panel
def _playing(advice: Text, shown: Wiring, has_key: bool, foot: Node) -> Node:
    network = Pad(Stack(wiring(shown), feature_names(shown), _roles(shown.architecture)), 76, 0)
    border = _("The network's border. It follows only the fences that help.")
    key = Row(AtLeast(Picture(_draw_border), 44), Grow(Label(border, LEAD)))
    return Column(key if has_key else None, coaching(advice), Rest(network), foot, gap=8)


def _draw_border(canvas: Canvas, rect: FRect) -> None:
    """A scrap of the meadow, with the thin line across it."""
    scrap = box(rect.center, 40, 30)
    for label, half in enumerate((scrap, scrap.move(scrap.w / 2, 0).clip(scrap))):
        canvas.rect(half, theme.mix(theme.GROUND, theme.CLASSES[label], 0.5))
    canvas.line([scrap.midtop, scrap.midbottom], theme.WHITE, 2)


@panel
def _roles(architecture: Architecture) -> Node:
    """Each hidden neuron has its fence's colour."""

    def draw(canvas: Canvas, rect: FRect) -> None:
        _inputs, hidden, (output,) = diagram_in(rect, architecture, NEURON_SIZE).boxes
        for place, colour in zip(hidden, FENCE_COLOURS, strict=False):
            canvas.rect(inset(place, -1), colour, 3, 3)
        canvas.label(_("It learns"), (output.centerx, output.bottom + 14), BODY, theme.DIM)

    return Picture(draw)


@panel
def _foot(charges: int, can_backpropagate: bool, has_keys: bool) -> Node:
    keys = _("Keys: the arrows slide, A and D swing, and Tab picks a fence.")
    label = _("Backprop (Space). Uses left: {count}", count=charges)
    effect = Intent.START if can_backpropagate else None
    button = Button(
        "backprop", label, effect, icon="bolt", chosen=True, tint=theme.BACKWARD, style=SECTION
    )
    return Column(
        button if charges else None, Label(keys, BODY, theme.DIM, "centre") if has_keys else None
    )
