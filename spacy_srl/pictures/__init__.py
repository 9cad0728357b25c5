"""Frames as HTML and as terminal text."""
