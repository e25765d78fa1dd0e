"""semchange date, and semchange evaluate dating"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from semchange_core.cli.output import AsCsv, AsJson, StudyArgument, emit, note, say
from semchange_core.errors import InputError

if TYPE_CHECKING:
    from semchange_core.dating.answer import Answer

Model = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="stack (the default), bernoulli-nb, multinomial-nb, logistic, svm, mlp, style, "
        "paragraph-vectors, cnn, rnn, lstm, gru or rcnn. It is trained on first use.",
    ),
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
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Say when a text was written, or why that cannot be told."""
    from semchange_core.dating import undated
    from semchange_core.dating.answer import PRIORS, answer_table
    from semchange_core.study.study import Study

    opened = Study.open(study)
    if undated.holds_many(Path(file)):
        names, answers = opened.dating.dated(file, model, prior, text)
        table = answer_table(names, answers, opened.periods)
        note(f"{answers[0].reliability} {PRIORS[prior]}")
        records = [
            {"name": name, **answer.summary(), "probabilities": answer.probabilities}
            | {"notes": answer.notes}
            for name, answer in zip(names, answers, strict=True)
        ]
        shown = ["name", "period", "probability", "range", "reason", "notes"]
        emit(table if as_csv else table[shown], as_json, as_csv, records)
        return
    answer = opened.date(_one_text(file), model, prior=prior)
    if as_json or as_csv:
        emit(answer_table([file], [answer], opened.periods), as_json, as_csv, answer.record())
    else:
        _describe(answer)
    if answer.period is not None:
        for line in (*answer.notes, answer.reliability, PRIORS[prior]):
            note(line)


def _one_text(file: str) -> str:
    from semchange_core.corpus.readers.files import in_memory
    from semchange_core.dating import undated
    from semchange_core.dating.refusal import MAX_CHARACTERS

    if file != "-":
        found = undated.texts_at(file)
    else:
        if sys.stdin.isatty():
            note("Paste the text, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
        most = 4 * MAX_CHARACTERS  # no character takes more than four bytes
        if len(data := sys.stdin.buffer.read(most + 1)) > most:
            raise InputError(
                f"The text is over the limit of {MAX_CHARACTERS:,} characters. Date it in parts."
            )
        found = undated.texts_in([in_memory("standard input", data)])
    return "".join(item[1] for item in found if isinstance(item, tuple))


def _describe(answer: "Answer") -> None:
    say(answer.sentence)
    emit(answer.table, as_json=False, as_csv=False)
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
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Test period classifiers on unseen text. --model takes several, with commas, or all."""
    from semchange_core.dating.evaluation.result import gap, score_table
    from semchange_core.dating.models.catalogue import MODELS, model_name
    from semchange_core.study.study import Study

    opened = Study.open(study)
    typed = list(MODELS) if model == "all" else model.split(",") if model else [None]
    names = dict.fromkeys(map(model_name, typed))
    results = [result for name in names for result in opened.evaluate_dating(name, split)]
    table = score_table(results)
    shown = [*table.columns[:7], "f1_low", "f1_high", "paper_f1", "majority_accuracy"]
    records = [result.record() for result in results]
    emit(table if as_csv else table[[*shown, "training_seconds"]], as_json, as_csv, records)
    for result in results:
        if not (as_json or as_csv):
            say(f"\n{result.model}, {result.split}: {result.verdict} Columns are its answers.")
            emit(result.confusion_table(), as_json=False, as_csv=False)
        if split is None and result.split != "paragraph":
            easy = opened.dating.stored_scores("paragraph")
            for other in (other for other in easy if other.model == result.model):
                note(gap(result, other))
    for line in dict.fromkeys(line for result in results for line in result.notes):
        note(line)
