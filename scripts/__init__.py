"""The steps of ``project.yml`` that are more than a spaCy command. They are not in the wheel."""
