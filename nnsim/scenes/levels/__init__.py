"""Choosing, playing and making challenge levels."""
