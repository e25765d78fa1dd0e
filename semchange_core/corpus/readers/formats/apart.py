"""Decoding in a watched process, since a tiny spreadsheet or PDF can ask for all the memory."""

import json
import subprocess
import sys
from contextlib import suppress
from threading import Event, Thread
from typing import Any, Literal

from semchange_core.corpus import limits
from semchange_core.corpus.readers.files import InputFile
from semchange_core.corpus.readers.formats import decoders
from semchange_core.corpus.readers.reading import LimitError
from semchange_core.errors import InputError

_REMEDIES = {
    "spreadsheet": "Delete any stray far-off cells, or save it as CSV.",
    "pdf": "Save its text as .txt.",
}


def decoded(kind: Literal["spreadsheet", "pdf"], file: InputFile, data: bytes) -> list[Any]:
    memory, seconds = limits.decoding_limits(len(data))
    command, pipe = [sys.executable, "-P", decoders.__file__, kind], subprocess.PIPE
    ended, stopped = Event(), Event()
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process:
        Thread(target=_watch, args=(process.pid, memory, seconds, ended, stopped)).start()
        try:
            output, complaint = process.communicate(data)
        finally:
            ended.set()
            process.kill()
    cause = complaint.decode(errors="replace").strip().rpartition("\n")[2][:200]
    if stopped.is_set() or process.returncode == 3 or b"memory allocation" in complaint:
        raise LimitError(
            f"“{file.name}” needs over {limits.megabytes(memory)} of memory or {seconds:.0f} "
            f"seconds, the limit for a file of its size. {_REMEDIES[kind]}"
        )
    if process.returncode:
        # calamine says this of an ods that is too wide, too.
        cause = cause.replace("Cannot detect file format", "it is damaged, or has too many cells")
        raise InputError(f"“{file.name}” cannot be read ({cause}). {_REMEDIES[kind]}")
    return list(map(json.loads, output.splitlines()))


def _watch(pid: int, memory: int, seconds: float, ended: Event, stopped: Event) -> None:
    import psutil

    with suppress(psutil.Error):
        while not ended.wait(0.05):
            process = psutil.Process(pid)
            if psutil.WINDOWS:  # there a virtual environment's Python only starts the real one
                process = (process.children() or [process])[0]
            if process.memory_info().rss > memory or process.cpu_times().user > seconds:
                stopped.set()
                process.kill()
