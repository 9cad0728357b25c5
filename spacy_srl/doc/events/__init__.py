"""Events and triples: who did what to whom, read from the frames when asked for.

``assembly`` joins a sentence's frames into clauses and nests them, and ``series`` and ``repairs``
supply what the grammar leaves understood. ``actions``, ``participants``, ``stance`` and ``reports``
read an ``Event`` from each clause, and ``triples`` puts it back into the text's words.
"""

from .event import Event, find_events
from .triples import Triple, find_triples

__all__ = ["Event", "Triple", "find_events", "find_triples"]
