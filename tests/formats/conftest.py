import pytest

from spacy_srl import formats


@pytest.fixture
def read_text(tmp_path):
    """Read text, or bytes, as a file whose name says nothing of its format."""

    def read(content, format=None, **options):
        path = tmp_path / "input"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(formats.read(path, format, **options))

    return read
