"""Running unattended: the locked-down app, and the parent that watches over it."""
