"""Files that would take all the memory or time are refused. Each is read under a cap on both."""

import io
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from semchange_core.errors import InputError
from tests.corpus.readers.samples import MILL, ods, ods_row, tei, xls, zipped

READ_UNDER_A_CAP = """
import resource, sys
from semchange_core.corpus import limits
from semchange_core.corpus.readers import open_source
from semchange_core.errors import SemchangeError
resource.setrlimit(resource.RLIMIT_DATA, (3 << 30, 3 << 30))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
limits.decoding_limits = lambda size: (200 * limits.MB, 20)
try:
    print(len(list(open_source(sys.argv[1]).documents())), "read")
except SemchangeError as error:
    print(error)
"""
ROWS = [["year", "text"], [1850, MILL]]


def parquet(in_a_list):
    texts = pa.DictionaryArray.from_arrays([0] * 2000, ["a b " * 2_500_000])
    texts = pa.ListArray.from_arrays([0, 2000], texts) if in_a_list else texts
    table = pa.table({"year": [1850] * len(texts), "text": texts})
    pq.write_table(
        table, stream := io.BytesIO(), compression="zstd", store_schema=False,
        write_statistics=False, dictionary_pagesize_limit=1 << 30,
    )  # fmt: skip
    return stream.getvalue()


FAR_OFF = ods_row([], 1, 1_000_000) + ods_row(["x"], 1000)
CASES = {
    "repeated.parquet": (lambda: parquet(False), "unpacks to over"),
    "listed.parquet": (lambda: parquet(True), "unpacks to over"),
    "1850.docx": (lambda: zipped({"word/document.xml": "<p/>" * 6_000_000}), "elements"),
    "1850 word.txt": (lambda: "a" * 5_000_000, "word of over 10,000"),
    "1850 deep.xml": (lambda: tei(body="<p>" * 100_000 + "</p>" * 100_000), "depth"),
    "1850 deep.html": (lambda: "<div>" * 100_000 + MILL, "nested too deeply"),
    "1850 empty.xml": (lambda: tei(body="<p/>" * 300_000 + MILL), "1 read"),
    "far.xls": (lambda: xls(ROWS, far_off=20), "far-off cells"),
    "far.ods": (lambda: ods(ROWS, FAR_OFF), "far-off cells"),
    "repeated.ods": (lambda: ods(ROWS, ods_row([1850, MILL * 500], 0, 900_000)), "the limit"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's.")
@pytest.mark.parametrize("name", CASES)
def test_a_file_that_swells_gets_an_answer_under_a_cap(tmp_path, name):
    make, answer = CASES[name]
    content = make()
    (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    command = [sys.executable, "-c", READ_UNDER_A_CAP, path]
    assert answer in subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("name", ["1850.txt", "a.json"])
def test_a_stray_byte_in_utf8_is_refused_with_its_line(read, name):
    content = '[{"year": 1850, "title": "Il a été déçu",\n"text": "the mill'.encode() + b'\x92s"}]'
    with pytest.raises(InputError, match=r"utf-8: line 2 has a stray byte after .*the mill”"):
        read({name: content})


def test_unspaced_chinese_is_no_endless_word(read):
    assert len(read({"1850.txt": "各位代表" * 10_000})[0]) == 1
