"""Files as people keep them, read into a stream of documents."""

from semchange_core.corpus.readers.doubts import Doubt
from semchange_core.corpus.readers.reading import ReadOptions, Skipped
from semchange_core.corpus.readers.source import Source, open_source

__all__ = ["Doubt", "ReadOptions", "Skipped", "Source", "open_source"]
