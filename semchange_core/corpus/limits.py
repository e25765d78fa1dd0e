"""The stated limits on input."""

MB = 1_000_000
MAX_UPLOAD_BYTES = 1000 * MB  # all files of one upload; a local path has no such limit
MAX_UNPACKED_BYTES = 10_000 * MB  # of one archive
# Text packs about 3 to 10 times, so an archive that swells further than this is no corpus.
MAX_PACKING_RATIO = 200
ALWAYS_UNPACKED_BYTES = 200 * MB
MAX_WHOLE_FILE_BYTES = 500 * MB  # formats that cannot be streamed: JSON, XML, xlsx, docx
MAX_ROW_CHARACTERS = 100 * MB
MAX_SHEET_CELLS = 50_000_000  # up to the last filled row and column, since empty ones take memory
MAX_ELEMENTS = 5_000_000  # in one XML, HTML or docx file
MAX_WORD_CHARACTERS = 10_000
MAX_FILES = 1_000_000
MAX_PERIODS = 100


def unpacked_limit(packed_bytes: int) -> int:
    return min(MAX_UNPACKED_BYTES, max(ALWAYS_UNPACKED_BYTES, MAX_PACKING_RATIO * packed_bytes))


def decoding_limits(size: int) -> tuple[int, float]:
    """The memory and the processor's seconds that a spreadsheet or a PDF of this size may take."""
    return 1000 * MB + 100 * size, 20 + 10 * size / MB


def megabytes(size: int) -> str:
    return f"{size / MB:,.0f} MB"
