"""Arrays from disk, within every system's rules.

macOS lets a process hold 256 files, and Windows cannot delete one that is mapped.
"""

import gc
import math
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow
from numpy.typing import NDArray

MAPPED_FROM = 16_000_000  # bytes; a smaller file is read in a few milliseconds


def load_array(path: Path) -> NDArray[Any]:
    """A read-only array that holds no file handle. Only a large one is mapped."""
    if path.stat().st_size < MAPPED_FROM:
        array: NDArray[Any] = np.load(path, allow_pickle=False)
        array.flags.writeable = False
        return array
    layout = np.load(path, mmap_mode="r", allow_pickle=False)
    # NumPy's map keeps its file open. Arrow's lives on after the file is closed.
    with pyarrow.memory_map(str(path)) as file:
        buffer = file.read_buffer()
    flat = np.frombuffer(buffer, layout.dtype, math.prod(layout.shape), layout.offset)
    return flat.reshape(layout.shape, order="C" if layout.flags.c_contiguous else "F")


def release_maps() -> None:
    """Empty this package's caches, which are what keeps a study's arrays mapped."""
    for name, module in list(sys.modules.items()):
        if name.startswith("semchange_core."):
            for value in list(vars(module).values()):
                if hasattr(type(value), "cache_clear"):
                    value.cache_clear()
    gc.collect()
