"""Challenge levels: their goals, an attempt at one, and solutions."""
