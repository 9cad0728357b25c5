"""Events, triples, status and pronouns: named rules over our own parse, and one table of words."""
