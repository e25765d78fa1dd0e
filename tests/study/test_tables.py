import csv
import io

import pandas as pd

from semchange_core.study.tables import to_csv


def cells(table):
    return list(csv.reader(io.StringIO(to_csv(table))))


def test_a_formula_stays_text_in_cells_and_headings():
    formulas = ["=1+1", "+A1", "-ism", "@SUM(A1)", " =1", "\t=1", "-1+1", "=a\nb"]
    table = pd.DataFrame({"=word": formulas, "kind": pd.Categorical(formulas)})
    assert cells(table) == [["'=word", "kind"], *([f"'{text}"] * 2 for text in formulas)]


def test_numbers_stay_numbers_and_gaps_stay_empty():
    table = pd.DataFrame({"score": [-0.5, -1e-7], "year": ["-44", None], "word": ["a=b", "nan"]})
    assert cells(table)[1:] == [["-0.5", "-44", "a=b"], ["-1e-07", "", "nan"]]
