"""The sandbox, and the workbench that it shares with the levels."""
