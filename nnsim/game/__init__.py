"""The rules of play: no pygame, no disk, no wall clock."""
