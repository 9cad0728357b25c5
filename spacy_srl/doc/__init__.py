"""Frames on a Doc: the views that users read, their storage, and Docs as records."""
