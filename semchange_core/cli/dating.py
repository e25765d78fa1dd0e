"""semchange date, and semchange evaluate dating"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from semchange_core.cli.output import AsCsv, AsJson, StudyArgument, emit, note, say
from semchange_core.errors import InputError, SettingError

if TYPE_CHECKING:
    from semchange_core.dating.answer import Answer
    from semchange_core.dating.known import KnownTest
    from semchange_core.dating.undated import Upload
    from semchange_core.study.study import Study

Model = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="stack (the default), bernoulli-nb, multinomial-nb, logistic, svm, mlp, style, "
        "paragraph-vectors, cnn, rnn, lstm, gru or rcnn. It is trained on first use.",
    ),
]
Known = Annotated[
    str | None,
    typer.Option(
        metavar="FILE",
        help="Dated texts of your own kind, about 30, in a table or a folder. The model is tested "
        "on them, and its answers are corrected for that kind.",
    ),
]
KnownDate = Annotated[
    str | None, typer.Option(metavar="COL", help="The column of dates in the --known table.")
]


def date(
    study: StudyArgument,
    file: Annotated[
        str,
        typer.Argument(
            metavar="[FILE | -]",
            help="A text, or - for standard input. A table, a folder or a zip holds many texts.",
        ),
    ] = "-",
    model: Model = None,
    prior: Annotated[
        str, typer.Option(help="equal, or corpus for each period's share of the corpus.")
    ] = "equal",
    text: Annotated[str | None, typer.Option(metavar="COL", help="A table's text column.")] = None,
    known: Known = None,
    known_date: KnownDate = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Say when a text was written, or why that cannot be told."""
    from semchange_core.dating import undated
    from semchange_core.dating.answer import PRIORS, answer_table
    from semchange_core.study.study import Study

    opened = Study.open(study)
    upload = _read(file, text)
    test = _test(opened, known, known_date, model, text) if known else None
    if undated.holds_many(Path(file)) or (file != "-" and len(upload.documents) > 1):
        note(upload.how_read("text"))
        answers = opened.dating.answers(upload, model, prior, test)
        table = upload.with_answers(answer_table(answers, opened.periods))
        note(f"The answers hold for texts of the same kind as {answers[0].kind}.")
        note(f"{answers[0].reliability} {PRIORS[prior]}")
        records = [
            cells | answer.summary() | {"probabilities": answer.probabilities}
            for cells, answer in zip(
                table.iloc[:, : list(table).index("period")].to_dict("records"),
                answers,
                strict=True,
            )
        ]
        shown = ["name", "period", "probability", "range", "reason", "notes", "written_years"]
        emit(table if as_csv else table[shown], as_json, as_csv, records)
        return
    answer = opened.dating.date(upload.as_one_text(), model, prior, test)
    if as_json or as_csv:
        table = answer_table([answer], opened.periods)
        table.insert(0, "name", file)
        emit(table, as_json, as_csv, answer.record())
    else:
        _describe(answer)
    if answer.period is not None:
        for line in [answer.sentence] * (as_json or as_csv) + answer.remarks:
            note(line)


def _read(file: str, column: str | None) -> "Upload":
    from semchange_core.corpus.readers import ReadOptions
    from semchange_core.corpus.readers.files import in_memory
    from semchange_core.dating import undated
    from semchange_core.dating.refusal import MAX_CHARACTERS

    if file != "-":
        return undated.read(file, ReadOptions(text=column))
    if sys.stdin.isatty():
        note("Paste the text, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
    most = 4 * MAX_CHARACTERS  # no character takes more than four bytes
    if len(data := sys.stdin.buffer.read(most + 1)) > most:
        raise InputError(
            f"The text is over the limit of {MAX_CHARACTERS:,} characters. Date it in parts."
        )
    return undated.read([in_memory("standard input", data)] if data.strip() else [""])


def _test(
    study: "Study", known: str, date_column: str | None, model: str | None, column: str | None
) -> "KnownTest":
    """`column` names the texts' column in the known table as well, if that has it."""
    from semchange_core.corpus.readers import ReadOptions
    from semchange_core.dating import undated

    try:
        upload = undated.read(known, ReadOptions(text=column, date=date_column))
    except InputError:
        if not column:
            raise
        upload = undated.read(known, ReadOptions(date=date_column))
    test = study.dating.test_on(upload, model)
    note(f"Texts of known date: {test.read}")
    return test


def _describe(answer: "Answer") -> None:
    say(answer.sentence)
    emit(answer.table)
    for direction, words in answer.pulling().groupby("direction")["word"]:
        say(f"Words that pull {direction}: {' '.join(words)}")


def evaluate_dating(
    study: StudyArgument,
    model: Model = None,
    split: Annotated[
        str | None,
        typer.Option(
            metavar="author|document|paragraph|COLUMN",
            help="What to hold out (the strictest that the corpus allows). In a column, rows "
            "marked train train, and each other value is a test set.",
        ),
    ] = None,
    known: Known = None,
    known_date: KnownDate = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Test period classifiers on unseen text. --model takes several, with commas, or all."""
    import pandas as pd

    from semchange_core.dating.evaluation.result import gap, score_table
    from semchange_core.dating.models.catalogue import MODELS, model_name
    from semchange_core.installed import has_torch
    from semchange_core.study.study import Study

    opened = Study.open(study)
    typed = list(MODELS) if model == "all" else model.split(",") if model else [None]
    if model == "all" and not has_torch():
        note("The networks are left out: they need torch, which is not installed.")
        typed = [name for name, family in MODELS.items() if not family.needs_torch]
    names = dict.fromkeys(map(model_name, typed))
    if known:
        if split:
            raise SettingError("Choose one of --split and --known.")
        tests = [_test(opened, known, known_date, name, None) for name in names]
        for test in tests if not (as_json or as_csv) else ():
            say(f"{test.model}: {test.verdict}")
        table = pd.concat([test.table.assign(model=test.model) for test in tests])
        emit(table, as_json, as_csv, [test.record() for test in tests])
        return
    results = [result for name in names for result in opened.evaluate_dating(name, split)]
    table = score_table(results)
    shown = [*table.columns[:7], "f1_low", "f1_high", "paper_f1", "majority_accuracy"]
    records = [result.record() for result in results]
    emit(table if as_csv else table[[*shown, "training_seconds"]], as_json, as_csv, records)
    for result in results:
        if not (as_json or as_csv):
            say(f"\n{result.model}, {result.split}: {result.verdict} Columns are its answers.")
            emit(result.confusion_table())
        if split is None and result.split != "paragraph":
            easy = opened.dating.stored_scores("paragraph")
            for other in (other for other in easy if other.model == result.model):
                note(gap(result, other))
    for line in dict.fromkeys(line for result in results for line in result.notes):
        note(line)
