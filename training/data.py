"""Uses of English words with their senses, from SemCor and WordNet's example sentences."""

from __future__ import annotations

import random
import re
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from semchange_core.arrays import Ints

USES_A_SENSE = 10
USES_A_LEMMA = 8  # in one batch
BATCH = 64
WIDTH = 14  # words on each side
_PARTS_OF_SPEECH = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
_ELEMENT = re.compile(r"<(wf|punc)([^>]*)>([^<]*)<")
_CLINGS = re.compile(r"[.,;:!?)%]|''|'[a-z]*$|n't")


@dataclass(frozen=True)
class Sense:
    lemma: str
    part_of_speech: str
    lexicographer_file: str
    gloss: str
    examples: tuple[str, ...]

    @property
    def word(self) -> tuple[str, str]:
        return self.lemma, self.part_of_speech


@dataclass(eq=False)
class Sentence:
    text: str
    uses: list[Use] = field(default_factory=list)  # those chosen for training


@dataclass(frozen=True)
class Use:
    sentence: Sentence
    start: int
    end: int
    sense: Sense

    def passage(self) -> tuple[str, Ints, list[Sense]]:
        """The words around it, and the spans and senses of all chosen uses among them.

        One pass gives a vector for each of those, so they are trained on at almost no cost.
        """
        text = self.sentence.text
        before = [word.start() for word in re.finditer(r"\w\S*", text[: self.start])]
        after = [self.end + word.end() for word in re.finditer(r"\w\S*", text[self.end :])]
        first = before[-WIDTH] if len(before) > WIDTH else 0
        end = after[WIDTH - 1] if len(after) > WIDTH else len(text)
        inside = [use for use in self.sentence.uses if first <= use.start and use.end <= end]
        spans = np.array([(use.start, use.end) for use in inside]) - first
        return text[first:end], spans, [use.sense for use in inside]


def read_senses(wordnet: Path) -> dict[str, Sense]:
    """The senses of one-word lemmas, by sense key."""
    entries = {
        (part, line[:8]): line.partition("| ")[2].strip()
        for part in set(_PARTS_OF_SPEECH.values())
        for line in (wordnet / f"data.{part}").read_text("latin-1").splitlines()
    }
    senses = {}
    for line in (wordnet / "index.sense").read_text("latin-1").splitlines():
        key, offset, *_ = line.split()
        lemma, kind, lexicographer_file, *_ = re.split("[%:]", key)
        if lemma.isalpha():
            part = _PARTS_OF_SPEECH[kind]
            entry = entries[part, offset]
            gloss, examples = entry.partition('"')[0].strip(" ;:"), re.findall('"([^"]+)"', entry)
            senses[key] = Sense(lemma, part, lexicographer_file, gloss, tuple(examples))
    return senses


def semcor_uses(archive: Path, senses: dict[str, Sense]) -> Iterator[Use]:
    with tarfile.open(archive) as files:
        for member in files:
            if member.name.endswith(".xml") and (file := files.extractfile(member)):
                for markup in file.read().decode("latin-1").split("<s ")[1:]:
                    yield from _sentence_uses(markup, senses)


def _sentence_uses(markup: str, senses: dict[str, Sense]) -> Iterator[Use]:
    sentence, opened = Sentence(""), True
    for _, attribute_text, token in _ELEMENT.findall(markup):
        attributes = dict(re.findall(r'(\w+)="([^"]*)"', attribute_text))
        space = "" if opened or _CLINGS.match(token) else " "
        opened = token in ("``", "(", "$")
        start = len(sentence.text) + len(space)
        sentence.text += space + re.sub("``|''", '"', token).replace("_", " ").replace("&amp;", "&")
        sense = senses.get(f"{attributes.get('lemma')}%{attributes.get('lexsn')}")
        if sense and "pn" not in attributes and token.isalpha():
            yield Use(sentence, start, len(sentence.text), sense)


def example_uses(senses: dict[str, Sense]) -> Iterator[Use]:
    """Where an example has the lemma itself, with a regular ending or none."""
    for sense in senses.values():
        if sense.examples:
            lemma = sense.lemma
            forms = rf"{lemma}(s|es|d|{lemma[-1]}?(ed|ing))?|{lemma[:-1]}(ing|ies|ied)"
            forms = forms if sense.part_of_speech in ("noun", "verb") else lemma
            for example in sense.examples:
                if found := re.search(rf"\b({forms})\b", example, re.IGNORECASE):
                    yield Use(Sentence(example), *found.span(), sense)


def choose(uses: list[Use], chance: random.Random) -> list[list[list[Use]]]:
    """For each lemma with two attested senses or more, a few uses of each sense."""
    found: dict[tuple[str, str], dict[Sense, list[Use]]] = defaultdict(lambda: defaultdict(list))
    for use in chance.sample(uses, len(uses)):
        found[use.sense.word][use.sense].append(use)
    lemmas = [
        [of_sense[:USES_A_SENSE] for of_sense in by_sense.values()]
        for by_sense in found.values()
        if len(by_sense) > 1
    ]
    for use in (use for lemma in lemmas for of_sense in lemma for use in of_sense):
        use.sentence.uses.append(use)
    return lemmas


def batches(lemmas: list[list[list[Use]]], chance: random.Random) -> Iterator[list[Use]]:
    """A few uses of a sense at a time, so that a batch has pairs of one sense and of two."""
    weights = np.cumsum([sum(map(len, lemma)) ** 0.75 for lemma in lemmas]).tolist()
    while True:
        batch: dict[Use, None] = {}
        while len(batch) < BATCH:
            (lemma,) = chance.choices(lemmas, cum_weights=weights)
            each = max(2, USES_A_LEMMA // len(lemma))
            drawn = [
                use
                for of_sense in sorted(lemma, key=lambda uses: chance.expovariate(len(uses)))
                for use in chance.sample(of_sense, min(each, len(of_sense)))
            ]
            batch.update(dict.fromkeys(drawn[:USES_A_LEMMA]))
        yield list(batch)[:BATCH]
