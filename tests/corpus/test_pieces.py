import random

from semchange_core.corpus import tokeniser
from semchange_core.corpus.tokeniser import Lexicon, Tokeniser

PARTS = [
    *"   \n\n\r\t\xa0\u2003\u3000\x85\x1c-‐¬⸗\xad.,'“é",
    "word",
    "Of",
    "אח",
    "日本",
    "12",
    "\ud800",
]


def test_much_text_is_cut_exactly_as_a_little_is(monkeypatch):
    rng = random.Random(0)
    texts = ["".join(rng.choices(PARTS, k=rng.randrange(40))) for _ in range(1500)]

    def cut(threshold):
        monkeypatch.setattr(tokeniser, "_WORTH_ARRAYS", threshold)
        found = Tokeniser(Lexicon(phrases=("word of",))).encode(texts)
        return found.offsets.tolist(), [(found.forms[i], found.words[i]) for i in found.sequence]

    assert cut(0) == cut(10**9)
