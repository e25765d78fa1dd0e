import pytest

from semchange_core.corpus.readers import ReadOptions, open_source


@pytest.fixture
def read(tmp_path):
    """Write files, read their folder (or the only one), and return documents and source."""

    def read(files, **options):
        for name, content in files.items():
            path = tmp_path / "corpus" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        source = open_source(
            path if len(files) == 1 else tmp_path / "corpus", ReadOptions(**options)
        )
        return list(source.documents()), source

    return read
