import csv
import io
import json

import pandas as pd

from semchange_core.cli.output import emit, emit_in_parts

TEXT = "red \x1b[31m \x9b2J \x07 over\rwritten\r\nnext\tcell"


def test_no_escape_code_reaches_a_terminal(capsysbinary):
    table = pd.DataFrame({"\x1b]0;title": [TEXT]})
    emit(table, as_json=True, as_csv=False)
    printed = capsysbinary.readouterr().out.decode()
    assert printed.strip().isprintable()
    assert json.loads(printed) == table.to_dict("records")

    emit(table, as_json=False, as_csv=True)
    rows = list(csv.reader(io.StringIO(capsysbinary.readouterr().out.decode(), newline="")))
    assert rows == [["�]0;title"], ["red �[31m �2J � over�written\r\nnext\tcell"]]


def test_a_table_in_parts_is_printed_as_a_whole_one_is(capsysbinary):
    table = pd.DataFrame({"text": [TEXT, "plain"]})
    for as_json, parse in ((True, json.loads), (False, bytes)):
        emit(table, as_json, not as_json)
        whole = capsysbinary.readouterr().out
        emit_in_parts([table[:1], table[1:]], as_json)
        parts = capsysbinary.readouterr().out
        assert parse(parts) == parse(whole)
        assert "\x9b" not in parts.decode()
