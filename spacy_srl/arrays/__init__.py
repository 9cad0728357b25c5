"""Sentences to arrays and scores to frames, in NumPy. Both back ends share this layer."""
