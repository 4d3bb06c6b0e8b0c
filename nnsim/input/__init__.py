"""Turns keyboard, pointer and gamepad events into device-neutral actions."""
