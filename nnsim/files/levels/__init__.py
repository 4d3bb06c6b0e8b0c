"""Level files, packs, players' progress, and the results that they hand in."""
