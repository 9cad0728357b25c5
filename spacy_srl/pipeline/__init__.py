"""The two spaCy components."""
