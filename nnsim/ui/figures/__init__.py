"""Pictures of networks, planes and curves, for panels and lessons to build on."""
