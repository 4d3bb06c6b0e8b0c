"""Panels: each a function of small props, with a class beside it if something in it moves."""
