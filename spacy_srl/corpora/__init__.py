"""Builders of the training corpora."""
