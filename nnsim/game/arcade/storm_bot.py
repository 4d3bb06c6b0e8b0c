"""A Point Storm player who watches, with human reflexes."""

from nnsim.game.arcade.storm import Status, Storm

REACTION = 15  # ticks
FAVOURITES = ("bigger-battery", "more-catches", "curved-inputs", "more-neurons", "fewer-neurons")


def play_sensibly(storm: Storm, rates: tuple[float, float] = (1, 0.3)) -> None:
    """Call it before each tick. `rates` are for when the network is far off, and nearly right."""
    if storm.status is Status.CHOOSING:
        ranked = [each for id in FAVOURITES for each in storm.offers if each.id == id]
        storm.choose((ranked or storm.offers)[0])
    if storm.status is not Status.PLAYING or storm.ticks % REACTION:
        return
    accuracy, threats = storm.experiment.accuracy, storm.threats
    rate, wanted = storm.experiment.settings.learning_rate, rates[accuracy > 0.85]
    if rate != wanted:
        storm.turn_rate(1 if rate < wanted else -1)
    if threats and accuracy > 0.9:
        storm.catch(threats[0])
    is_cheap = storm.is_windy and accuracy < 1
    can_spare = storm.is_windy or storm.energy > 0.4 * storm.battery
    is_needed = accuracy < (0.97 if storm.training else 0.85) or bool(threats)
    storm.training = is_cheap or (is_needed and can_spare)
