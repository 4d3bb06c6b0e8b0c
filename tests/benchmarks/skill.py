"""Whether skill pays in the arcade, over 30 seeds."""

from collections import Counter
from functools import partial
from statistics import mean

from bots import RHYTHMS, SEEDS, Idler, Scatterbrain, Shopper, play_fence, play_storm
from report import heading, judged, row

from nnsim.game.arcade.meadow import Ware
from nnsim.game.arcade.meadow_bot import Shepherd
from nnsim.game.arcade.storm_bot import play_sensibly


def main(_folder):
    heading("Fence", "Player", "Mean score", "Mean minutes", "Best on this many seeds")
    runs = {f"careful, prefers {w}": [play_fence(Shepherd, w, s) for s in SEEDS] for w in Ware}
    runs["random placing"] = [play_fence(Scatterbrain, Ware.FENCE, seed) for seed in SEEDS]
    runs["no placing, prefers backprop"] = [play_fence(Idler, Ware.BACKPROP, s) for s in SEEDS]
    runs["no placing, shops well"] = [play_fence(Shopper, Ware.FENCE, seed) for seed in SEEDS]
    best = Counter(max(runs, key=lambda name: runs[name][seed].score) for seed in SEEDS)
    for name, games in runs.items():
        minutes = mean(game.ticks / 3600 for game in games)
        row(name, f"{mean(g.score for g in games):,.0f}", f"{minutes:.1f}", str(best[name]))
    heading("Point Storm", "Player", "Mean score", "Games that pass wave 3")
    for rates in ((1, 0.3), (1, 1), (0.3, 0.3), (3, 3)):
        games = [play_storm(partial(play_sensibly, rates=rates), seed, 40) for seed in SEEDS]
        passed = sum(game.wave >= 3 for game in games)
        row(f"watching, rates {rates}", f"{mean(g.score for g in games):,.0f}", f"{passed} of 30")
    scores, passed = [], 0
    for rhythm in RHYTHMS:
        games = [play_storm(rhythm, seed) for seed in SEEDS]
        scores.append(mean(game.score for game in games))
        passed += sum(game.wave >= 3 for game in games)
    count = judged(f"{passed} of {30 * len(RHYTHMS):,}, for all", not passed)
    row(f"the best of {len(RHYTHMS)} rhythms", f"{max(scores):,.0f}", count)
