"""The arcade games on screen."""
