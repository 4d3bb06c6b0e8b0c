"""Dialogs that know about files, players or preferences."""
