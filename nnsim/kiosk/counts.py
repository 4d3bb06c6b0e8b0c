"""What the operator is told on leaving."""

from collections import Counter

from nnsim.messages import _

TILE_NAMES = {"levels": "challenges"}  # where a scene has another name than its tile


def summary(counts: Counter[str]) -> str:
    chosen = (
        "  " + str(_("chose {name}: {count:,}", name=TILE_NAMES.get(name, name), count=count))
        for name, count in counts.most_common()
        if name != "visits"
    )
    return "\n".join([str(_("Visits: {count:,}", count=counts["visits"])), *chosen])
