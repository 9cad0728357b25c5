"""``python -m spacy_srl``: the same as ``spacy-srl``."""

from .cli import main

if __name__ == "__main__":
    raise SystemExit(main())
