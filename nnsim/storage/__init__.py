"""All that is kept: preferences, players, scores, sandboxes, and the files that people make."""
