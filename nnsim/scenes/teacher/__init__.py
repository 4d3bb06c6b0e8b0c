"""The teacher's desk: making levels, setting work and marking it."""
