"""The scenes that only the kiosk has."""
