"""Panels draw an experiment, and their controls return commands."""
