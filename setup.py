"""setup.cfg has the rest. It cannot both find the packages and put configs/ among them."""

from setuptools import find_packages, setup

setup(
    packages=[*find_packages(include=["spacy_srl*"]), "spacy_srl.configs"],
    package_dir={"spacy_srl": "spacy_srl", "spacy_srl.configs": "configs"},
)
