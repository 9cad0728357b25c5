"""Labelling whole corpora: reading records, writing results, and resuming."""
