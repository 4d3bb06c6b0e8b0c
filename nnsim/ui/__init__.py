"""Drawing, text, widgets, focus and sound."""
