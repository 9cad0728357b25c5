"""Fitting the small heads on a packed model's frozen vectors."""
