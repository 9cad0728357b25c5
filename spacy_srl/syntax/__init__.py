"""Syntax trees as features of words (Wang et al., section 3). Pure functions on records."""
