"""Scenes: each a layout of panels."""
