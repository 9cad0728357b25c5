"""Events, triples, status and pronouns: named rules over our own parse, and one table of words.

``analysis`` is the place to start. ``clauses`` joins frames, ``reshape``, ``links`` and ``lists``
settle which clause lies under which, and ``overlooked`` and ``understood`` supply missing parts.
``roles`` names the parts, ``status`` says whether it happened, and ``event`` makes spans of both.
"""
