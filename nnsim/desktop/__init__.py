"""The platform on Linux, Windows and macOS."""
