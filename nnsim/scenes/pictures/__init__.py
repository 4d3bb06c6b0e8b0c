"""Draw something, and watch a network learn to see it."""
