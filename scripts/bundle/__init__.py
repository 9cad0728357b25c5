"""Training the two pretrained models, in torch alone.

These runs read tens of millions of words, so they work on records in large batches, where
``spacy train`` would spend most of a GPU's time on making Docs.
"""
