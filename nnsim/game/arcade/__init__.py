"""The arcade games' rules. They advance by ticks, so frames never affect a score."""
