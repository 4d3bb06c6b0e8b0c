"""What the operator is told on leaving."""

from collections import Counter

TILE_NAMES = {"levels": "challenges"}  # where a scene has another name than its tile


def summary(counts: Counter[str]) -> str:
    chosen = (
        f"  chose {TILE_NAMES.get(name, name)}: {count:,}"
        for name, count in counts.most_common()
        if name != "visits"
    )
    return "\n".join([f"Visits: {counts['visits']:,}", *chosen])
