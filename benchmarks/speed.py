"""Every feature through the page, the command and the library.

python -m benchmarks.speed DATA [PART ...], on an otherwise idle machine. SEMCHANGE_STUDIES names
the studies to use, with commas between, and SEMCHANGE_RELEASE a checkout for the part `release`.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from functools import partial
from pathlib import Path

import psutil

from benchmarks import alignment, baseline, in_browser
from benchmarks.common import WORK, header, row, source_of
from benchmarks.generated import write_corpus
from benchmarks.measuring import SEMCHANGE, command_seconds, median_seconds, memory_of, run
from semchange_core import Study
from semchange_core.vectors.alignment.anchors import K_STEPS
from tests.browser.server import running_dashboard, settled

EDGES = {"demo": range(1820, 2001, 30), "ungdc": range(1950, 2021, 10)}
RANKING = ("--only", "corpus,change")
# Another minimum count, two periods and twenty authors, through the library.
_SELECTIONS = """
import sys, time
from semchange_core import Study
study = Study.open(sys.argv[1])
authors = sorted(set(study.folder.corpus.documents["author"]))
where = [("author", name) for name in authors[::2][:20]]
pair = {"first": study.periods[1], "last": study.periods[-2]}
for asked in ({"min_count": 30}, pair, {"where": where}):
    start = time.perf_counter()
    study.rank(**asked)
    print(time.perf_counter() - start)
"""


def _chosen(names):
    wanted = os.environ.get("SEMCHANGE_STUDIES")
    return [name for name in names if not wanted or name in wanted.split(",")]


def studies(data):
    """Built once and kept. One epoch is enough here: answers take as long whatever was learned."""
    WORK.mkdir(parents=True, exist_ok=True)
    builds = {
        "demo": lambda: ("demo",),
        "latin": lambda: (source_of(data, "latin"), "--epochs", 1),
        "ungdc": lambda: (source_of(data, "ungdc"), "--every", 10, "--epochs", 1),
        "ungdc-years": lambda: (source_of(data, "ungdc"), "--every", 1, "--epochs", 1),
        "ungdc-ranked": lambda: (source_of(data, "ungdc"), "--every", 10, *RANKING),
        "generated-short": lambda: (_generated(20, 20), "--every", 10, *RANKING),
        "generated-300M": lambda: (_generated(300), "--every", 10, *RANKING),
    }
    for name in _chosen(builds):
        if not (WORK / f"{name}.built").exists():
            run(*SEMCHANGE, "build", *builds[name](), "--out", WORK / name, "--overwrite")
            (WORK / f"{name}.built").touch()
    if _chosen(["vectors"]) and not (WORK / "vectors").exists():
        with tempfile.TemporaryDirectory() as folder:
            alignment.write_generated_vectors(Path(folder))
            run(*SEMCHANGE, "import", folder, "--out", WORK / "vectors")
    return {name: Study.open(WORK / name) for name in _chosen([*builds, "vectors"])}


def ranking(data):
    header("File to ranking", "semchange", "gensim and Procrustes", "Ratio")
    for name in _chosen(EDGES):
        source, listed = source_of(data, name), ",".join(map(str, EDGES[name]))
        ours = _to_ranking(source, "--edges", listed)
        theirs = run(sys.executable, "-m", "benchmarks.baseline", source, listed)
        row(name, _cost(ours), _cost(theirs), f"{theirs[0] / ours[0]:.1f}")


def release(data):
    """This tree against a released one, on the same files and periods."""
    header("Study", "Tree", "File to ranking", "Minimum count", "Two periods", "A filter")
    for name in _chosen(EDGES):
        source, listed = source_of(data, name), ",".join(map(str, EDGES[name]))
        for label, tree in _trees():
            with tempfile.TemporaryDirectory() as out, chdir(tree):
                cost = run(*SEMCHANGE, "build", source, "--edges", listed, *RANKING, "--out", out)
                times = subprocess.check_output([sys.executable, "-c", _SELECTIONS, out]).split()
            row(name, label, _cost(cost), *(f"{float(seconds):.1f} s" for seconds in times))


def whole_build(data):
    header("Default build", "Tree", "All stages")
    for name in _chosen(EDGES):
        for label, tree in _trees():
            with tempfile.TemporaryDirectory() as out, chdir(tree):
                row(
                    name,
                    label,
                    _cost(run(*SEMCHANGE, "build", source_of(data, name), "--out", out)),
                )


def _trees():
    return ("this", Path.cwd()), ("released", os.environ["SEMCHANGE_RELEASE"])


def growth(data):
    header("Corpus", "Reading", "Ranking", "Peak memory")
    cases = {f"generated-{size}M": (partial(_generated, size), 10) for size in (3, 20, 300)}
    cases["generated-short"] = (partial(_generated, 20, 20), 10)
    cases |= {f"ungdc-{years}": (partial(source_of, data, "ungdc"), years) for years in (10, 1)}
    for name in _chosen(cases):
        source, width = cases[name][0](), cases[name][1]
        shutil.rmtree(out := WORK / name, ignore_errors=True)
        reading = run(*SEMCHANGE, "build", source, "--every", width, "--only=corpus", "--out", out)
        ranked = run(*SEMCHANGE, "rank", out)
        peak = max(reading[1], ranked[1])
        row(name, f"{reading[0]:.1f} s", f"{ranked[0]:.1f} s", f"{peak:.2f} GB")


def first_start(_):
    header("First start: ranking on screen", "gensim's training alone", "Ratio")
    texts = baseline.read("demo", list(EDGES["demo"]))
    import gensim  # noqa: F401  (so that its import is not timed)

    start = time.perf_counter()
    list(baseline.train(texts))
    theirs = time.perf_counter() - start
    with (
        in_browser.chromium() as context,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
    ):
        page, start = context.new_page(), time.perf_counter()
        with running_dashboard(home) as (address, _):
            page.goto(address)
            page.locator(".sc-answer").wait_for()
            page.get_by_test_id("stDataFrame").wait_for()
            ours = time.perf_counter() - start
        time.sleep(1)  # the build ends with its dashboard
    row(f"{ours:.1f} s", f"{theirs:.1f} s", f"{ours / theirs:.2f}")


def pages(data):
    """SEMCHANGE_CLICKS names the clicks to time, with commas between."""
    wanted = os.environ.get("SEMCHANGE_CLICKS")
    for name, study in studies(data).items():
        clicks = in_browser.clicks(study, *_inputs(name, study))
        chosen = {click: clicks[click] for click in (wanted.split(",") if wanted else clicks)}
        in_browser.print_times(study.path, chosen)


def commands(data):
    built = studies(data)
    pandas = command_seconds(sys.executable, "-c", "import pandas")
    print(f"\nimport pandas: {_ms(pandas)}; --help: {_ms(command_seconds(*SEMCHANGE, '--help'))}")
    header("Command", "rank", "rank --k 5%", "word", "date", "word A|B", "compare", "senses")
    for name, study in built.items():
        words, texts, trained = _inputs(name, study)
        (WORK / "passage.txt").write_text(texts[0] if texts else "", encoding="utf-8")
        lines = [["rank"], trained and ["rank", "--k", "5%"], ["word", words[0]]]
        lines.append(texts and ["date", WORK / "passage.txt"])
        asked = [["word", "|".join(words[:2])], ["compare", *words[:2]], ["senses", words[0]]]
        lines += [study.has_texts and line for line in asked]
        path = study.path
        row(
            name,
            *(
                _ms(line and command_seconds(*SEMCHANGE, line[0], path, *line[1:]))
                for line in lines
            ),
        )


def library(data):
    header(
        "Library",
        "A ranking",
        "Another k",
        "A word",
        "Date a text",
        "A report",
        "A set",
        "Compare",
        "Senses",
    )
    for name, study in studies(data).items():
        row(name, *map(_ms, _library_seconds(name, study)))


def tabs(data):
    header("Tabs on ungdc", "Right answers", "The server's memory")
    study = studies(data)["ungdc"]
    words = list(study.rank().top(10)["word"])
    with (
        in_browser.chromium() as context,
        running_dashboard(WORK / "home", study.folder.path) as (address, server),
    ):
        for count in (1, 10):
            opened = [context.new_page() for _ in range(count)]
            for page, word in zip(opened, words, strict=False):
                page.goto(f"{address}/word?word={word}&view=Neighbours", wait_until="commit")
            right = 0
            for page, word in zip(opened, words, strict=False):
                settled(page)
                right += page.locator(".sc-answer").first.inner_text() == study.word(word).verdict
            row(count, right, f"{memory_of(psutil.Process(server.pid)):.2f} GB")


def vectors(data):
    subprocess.run([sys.executable, "-m", "benchmarks.alignment", data], check=True)


def dating(data):
    subprocess.run([sys.executable, "-m", "benchmarks.dating_speed", data], check=True)


def _library_seconds(name, study):
    from semchange_core import write_report

    words, texts, trained = _inputs(name, study)
    word = (
        (lambda n: study.word(words[n]).passages)
        if study.folder.has_texts
        else (lambda n: study.word_vectors(words[n]).shifts)
    )
    works = [
        lambda _: study.rank().top(),
        trained and (lambda n: study.rank(k=K_STEPS[n]).top()),
        word,
        texts and (lambda n: study.date(texts[n])),
        trained and (lambda _: write_report(study, WORK / "report.html")),
        study.has_texts and (lambda n: study.word(f"{words[n]}|{words[n + 1]}").verdict),
        study.has_texts and (lambda n: study.compare(words[n : n + 2]).collocates),
        study.has_texts and (lambda n: study.senses(words[n]).shares),
    ]
    return [work and median_seconds(work) for work in works]


def _inputs(name, study):
    """Words and paragraphs to try, and whether the study has vectors."""
    words = list(study.rank().table["word"][::97][:7])
    trained = not name.startswith(("generated", "ungdc-ranked"))
    if not (trained and study.folder.has_texts):
        return words, None, trained
    corpus = study.folder.corpus
    starts = [len(corpus.tokens) * number // 7 for number in range(1, 7)]
    return words, [corpus.text(start, start + 100) for start in starts], trained


def _generated(millions, text_tokens=2_000):
    WORK.mkdir(parents=True, exist_ok=True)
    path = WORK / f"generated-{millions}M-{text_tokens}.jsonl"
    return write_corpus(path, millions * 1_000_000, text_tokens)


def _to_ranking(source, *periods):
    with tempfile.TemporaryDirectory() as out:
        building = run(*SEMCHANGE, "build", source, *periods, *RANKING, "--out", out)
        listing = run(*SEMCHANGE, "rank", out)
    return building[0] + listing[0], max(building[1], listing[1])


def _cost(measured):
    return f"{measured[0]:.1f} s, {measured[1]:.2f} GB"


def _ms(seconds):
    return f"{seconds * 1000:,.0f} ms" if seconds else "–"


PARTS = (
    ranking,
    release,
    whole_build,
    growth,
    first_start,
    pages,
    commands,
    library,
    tabs,
    vectors,
    dating,
)

if __name__ == "__main__":
    named = {part.__name__: part for part in PARTS}
    for part in sys.argv[2:] or named:
        named[part](sys.argv[1])
