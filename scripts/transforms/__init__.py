"""Rewrite gold sentences into the constructions of edited text, keeping their labels right.

A transformation takes a sentence, a random generator and the corpus's ``Stock``. It returns a
new sentence, or raises ``Declined`` when it is unsure. Sentences need Penn tags, lemmas and
Universal Dependencies, and labels follow the English Web Treebank's conventions.
"""
