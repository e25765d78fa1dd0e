"""Cutting much text at its plain spaces and numbering the pieces, at array speed."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from semchange_core.arrays import Ints, offsets_of

_BYTES = np.arange(256)
# In UTF-8, these can end a mark that breaks a word across lines, and these can open a space.
_ENDS = (_BYTES > 32) & ~np.isin(_BYTES, [mark.encode()[-1] for mark in "-‐¬⸗\xad"])
_CLOSING = np.isin(_BYTES, list(b",.;:!?)"))  # before a space, each is a token
_OPENS = (_BYTES > 32) & ~np.isin(_BYTES, (0xC2, 0xE1, 0xE2, 0xE3))


def distinct_pieces(texts: Sequence[str]) -> tuple[Ints, Ints, list[str]]:
    """Each piece's number, where each text starts among the pieces, and the distinct pieces.

    It cuts only where a token surely starts, so a piece may hold several.
    """
    encoded = [text.encode(errors="surrogatepass") for text in texts]
    bounds = offsets_of(np.fromiter(map(len, encoded), np.int64, len(encoded)))
    data = b"".join(encoded)
    codes = np.frombuffer(data, np.uint8)
    gaps = 1 + np.flatnonzero((codes[1:-1] == ord(" ")) | (codes[1:-1] == ord("\n")))
    # Only a line break can follow a mark inside a word, and Hebrew letters end in such bytes.
    ends = np.where(codes[gaps] == ord(" "), codes[gaps - 1] > 32, _ENDS.take(codes[gaps - 1]))
    opens = np.zeros(len(codes) + 1, bool)
    opens[gaps[ends & _OPENS.take(codes[gaps + 1])] + 1] = opens[bounds] = True
    # With these marks cut off, there are half as many distinct pieces, and most are plain words.
    marks = gaps[_CLOSING.take(codes[gaps - 1])] - 1
    opens[marks[codes[marks - 1] > 32]] = True
    starts = np.flatnonzero(opens).astype(np.int64)
    buffers = [None, pa.py_buffer(starts), pa.py_buffer(data)]
    numbered = pa.Array.from_buffers(
        pa.large_binary(), len(starts) - 1, buffers
    ).dictionary_encode()
    distinct = [piece.decode(errors="surrogatepass") for piece in numbered.dictionary.to_pylist()]
    return numbered.indices.to_numpy(), np.searchsorted(starts, bounds), distinct
