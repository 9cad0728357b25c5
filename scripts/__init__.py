"""The steps of ``project.yml`` that are more than a spaCy command. They are no public API."""
