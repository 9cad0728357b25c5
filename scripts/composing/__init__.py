"""Sentences composed from a small vocabulary, for constructions that EWT hardly has."""
