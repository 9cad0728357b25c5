"""Semantic role labelling for spaCy."""
