"""Networks that train by themselves, for the title screen, the lessons and the kiosk."""
