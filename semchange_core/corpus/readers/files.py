"""Opening a file: unpacking it within the limits, and decoding it."""

import codecs
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any

from semchange_core.corpus import limits
from semchange_core.corpus.readers.reading import LimitError, Reading
from semchange_core.errors import InputError, SettingError

_BLOCK = 1 << 16


@dataclass(frozen=True)
class InputFile:
    name: str  # its path within the source
    size: int  # as stored, so before gunzipping
    opener: Callable[[], IO[bytes]]

    @property
    def gzipped(self) -> bool:
        return self.name.lower().endswith(".gz")

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name[:-3] if self.gzipped else self.name)

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as stream:
                if self.gzipped:
                    yield io.BufferedReader(_Gunzipped(stream, self), _BLOCK)
                else:
                    yield stream
        except (OSError, EOFError, zlib.error, zipfile.BadZipFile, NotImplementedError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(
                f"“{self.name}” cannot be read ({cause}). Copy or download it again."
            ) from error

    def read(self) -> bytes:
        """All of it, for the formats that cannot be streamed."""
        limit = limits.MAX_WHOLE_FILE_BYTES
        if self.size <= limit:
            with self.open() as stream:
                data = b"".join(_blocks(stream, limit + 1))
            if len(data) <= limit:
                return data
        raise LimitError(
            f"“{self.name}” is over {limits.megabytes(limit)}, the limit for its format. "
            "Split it, or save it as CSV or JSON Lines, which may be of any size."
        )

    def text(self, encoding: str) -> str:
        try:
            return self.read().decode(encoding).lstrip("\ufeff")
        except UnicodeError as error:
            raise self._undecodable(encoding) from error

    def encoding(self, reading: Reading) -> str:
        if reading.options.encoding:
            try:
                "".encode(reading.options.encoding)
                return codecs.lookup(reading.options.encoding).name
            except LookupError:
                raise SettingError(
                    f"There is no encoding “{reading.options.encoding}”. "
                    "Try utf-8, utf-16, cp1252, cp1251 or gb18030."
                ) from None
        import chardet

        with self.open() as stream:
            sample = _telling_bytes(stream)
        # A few stray bytes do not make UTF-8 another encoding. Reading names their line.
        as_utf8 = sample.decode(errors="ignore")
        beyond_ascii = len(as_utf8) - len(as_utf8.encode("ascii", "ignore"))
        if 0 < len(sample) - len(as_utf8.encode()) <= beyond_ascii:
            return "utf-8"
        found = chardet.detect(sample, max_bytes=len(sample) or 1)["encoding"]
        if found is None:
            raise InputError(f"“{self.name}” is not a text file. Save it as text or CSV in UTF-8.")
        encoding = "utf-8" if found == "ascii" else codecs.lookup(found).name
        if not encoding.startswith("utf"):
            reading.note(
                f"Text was read as {found}. If letters look wrong, choose another encoding."
            )
        return encoding

    def lines(self, encoding: str) -> Iterator[str]:
        """Its lines, each ending in a plain line feed."""
        limit = limits.MAX_ROW_CHARACTERS
        with self.open() as stream:
            text = io.TextIOWrapper(stream, "utf-8-sig" if encoding == "utf-8" else encoding)
            try:
                while line := text.readline(limit):
                    if len(line) == limit:
                        raise LimitError(
                            f"“{self.name}” has a line of over {limit:,} characters, the limit. "
                            "Save it with one document a line."
                        )
                    yield line
            except UnicodeError as error:
                raise self._undecodable(encoding) from error

    def _undecodable(self, encoding: str) -> InputError:
        place = ""
        with self.open() as stream, suppress(UnicodeError):
            for number, line in enumerate(io.TextIOWrapper(stream, encoding, "surrogateescape"), 1):
                if stray := re.search("[\udc80-\udcff]", line):
                    before = line[: stray.start()][-30:]
                    place = f": line {number} has a stray byte after “{before}”"
                    break
        return InputError(
            f"“{self.name}” is not all in the encoding {encoding}{place}. Mend it there, or "
            "choose the right encoding (often cp1252).",
            "--encoding",
        )


def in_memory(name: str, data: bytes) -> InputFile:
    return InputFile(name, len(data), lambda: io.BytesIO(data))


def _blocks(stream: IO[bytes], most: int) -> Iterator[bytes]:
    while most > 0 and (block := stream.read(_BLOCK)):
        most -= len(block)
        yield block


def _telling_bytes(stream: IO[bytes]) -> bytes:
    """The start of a file and its first stretches beyond ASCII, which alone show an encoding."""
    sample = stream.read(_BLOCK)
    for block in _blocks(stream, 64 * limits.MB):
        if not block.isascii():
            sample += block
        if len(sample) >= 8 * _BLOCK:
            break
    return sample


class _Gunzipped(io.RawIOBase):
    """A gzip file states no size that can be trusted, so it is counted as it is read."""

    def __init__(self, stream: IO[bytes], file: InputFile) -> None:
        self._stream, self._file, self._size = gzip.GzipFile(fileobj=stream), file, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._stream.readinto(buffer)
        self._size += count
        check_unpacked(self._file.name, self._file.size, self._size)
        return count


def check_unpacked(name: str, packed: int, unpacked: int) -> None:
    if unpacked > (limit := limits.unpacked_limit(packed)):
        raise LimitError(
            f"“{name}” unpacks to over {limits.megabytes(limit)}, the limit for an archive of its "
            "size. If you trust it, unpack it yourself and name the result."
        )


def open_zip(name: str, stream: Path | IO[bytes]) -> zipfile.ZipFile:
    """Open a zip, xlsx or docx. zipfile reads no more than the sizes that are checked here."""
    try:
        archive = zipfile.ZipFile(stream)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise InputError(
            f"“{name}” is damaged, or is not what its extension says. Save or download it again."
        ) from error
    members = archive.infolist()
    packed = stream.stat().st_size if isinstance(stream, Path) else stream.seek(0, io.SEEK_END)
    try:
        check_unpacked(name, packed, sum(member.file_size for member in members))
        if any(member.flag_bits & 1 for member in members):
            raise InputError(f"“{name}” needs a password. Unpack it and name the folder instead.")
    except InputError:
        archive.close()
        raise
    return archive
