"""A sensible Point Storm player with human reflexes. It plays in the kiosk's attract loop."""

from nnsim.game.arcade.storm import CATCH_COST, FALL, Status, Storm

REACTION = 20  # ticks
FAVOURITES = ("momentum", "curved-inputs", "more-neurons", "another-layer", "bigger-battery")


def play_sensibly(storm: Storm) -> None:
    """Call it before each tick."""
    if storm.status is Status.CHOOSING:
        storm.choose(min(storm.offers, key=lambda upgrade: FAVOURITES.index(upgrade.id)))
    if storm.status is not Status.PLAYING or storm.ticks % REACTION:
        return
    settings = storm.experiment.settings
    wanted = 0.6 if settings.optimizer == "sgd" else 0.2
    if settings.learning_rate != wanted:
        storm.turn_rate(1 if settings.learning_rate < wanted else -1)
    drop = storm.most_urgent()
    if drop and drop.lands - storm.ticks < FALL - REACTION:
        storm.catch(drop.x, drop.y)
    is_needed = any(drop.wrong and drop.caught for drop in storm.drops)
    is_spare = storm.energy > 0.5 * storm.battery and (storm.experiment.scores()[0].loss or 0) > 0.1
    storm.training = storm.energy > 2 * CATCH_COST and (is_needed or is_spare)
