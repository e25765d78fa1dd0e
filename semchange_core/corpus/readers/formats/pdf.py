"""PDF files that have a text layer."""

import re
from collections import Counter

from semchange_core.corpus.readers.files import InputFile
from semchange_core.corpus.readers.formats.apart import decoded
from semchange_core.corpus.readers.reading import Reading
from semchange_core.errors import InputError


def pdf_cells(file: InputFile, reading: Reading) -> dict[str, str]:
    """Its properties tell when the file was made, so they are not read."""
    # PDFium joins a word that is broken at a line's end, and marks the place.
    pages = [
        re.sub("[\x02\ufffe]", "", page).strip().splitlines()
        for page in decoded("pdf", file, file.read())
    ]
    edges = Counter(shape for page in pages for shape in set(map(_shape, page[:2] + page[-2:])))
    running = {shape for shape, count in edges.items() if count > max(2, len(pages) / 3)}
    for page in pages:  # running heads, page numbers, and an archive's stamp on each scan
        for edge in (0, 0, -1, -1):
            if page and _shape(page[edge]) in running:
                del page[edge]
    if not any(pages):
        raise InputError(
            f"“{file.name}” has no text layer: it is a scan, and needs OCR. Run it through a "
            "program such as OCRmyPDF or Transkribus first."
        )
    if 4 * (scans := pages.count([])) > len(pages):
        reading.note(
            f"{scans} of the {len(pages)} pages of “{file.name}” have no text and need OCR."
        )
    return {"text": "\n".join(line for page in pages for line in page)}


def _shape(line: str) -> str:
    return re.sub(r"\d+", "0", line.strip())
