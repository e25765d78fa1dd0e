import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.tokeniser import Lexicon, Tokeniser
from semchange_core.errors import SettingError

AWKWARD = [*"aAſé1,.-_'’\"#¬ \t\n\r\xa0\xad\x1c\u0301\u200b\u2028אבְ״׳中国のは", "human", "rights"]
texts = st.text() | st.lists(st.sampled_from(AWKWARD), max_size=30).map("".join)
tokenisers = st.sampled_from([Tokeniser(), Tokeniser(Lexicon(phrases=("human rights", "a a")))])


def words(text, **lists):
    tokens = Tokeniser(Lexicon(**lists)).split(text)
    return [token.word for token in tokens if token.kind == Kind.WORD]


@settings(max_examples=400)
@given(texts, tokenisers)
def test_offsets_cover_the_text_but_for_its_spaces(text, tokeniser):
    end = 0
    for token in tokeniser.split(text):
        assert end <= token.start < token.end
        assert not text[end : token.start].strip()
        assert text[token.start : token.end] == text[token.start : token.end].strip()
        end = token.end
    assert not text[end:].strip()


@given(st.lists(texts, min_size=1, max_size=4), tokenisers)
def test_forms_join_to_each_original_text(batch, tokeniser):
    encoded = tokeniser.encode(batch)
    for number, text in enumerate(batch):
        sequence = encoded.sequence[encoded.offsets[number] : encoded.offsets[number + 1]]
        assert "".join(encoded.forms[index] for index in sequence) == text.lstrip()


@given(st.text(st.sampled_from("aeEéÉñöçἀάйё' ")))
def test_decomposed_accents_make_the_same_words(text):
    assert words(unicodedata.normalize("NFD", text)) == words(text)


@pytest.mark.parametrize(
    "spellings",
    [
        ["שלום", "שָׁלוֹם"],
        ["רמב״ם", 'רמב"ם', "רמב''ם", "רמב”ם", "רמב׳׳ם", "רַמְבַּ״ם"],
        ["וכו׳", "וכו'", "וכו’"],
        ["كتاب", "كِتَابٌ", "كـتـاب"],
        ["λόγος", "ΛΌΓΟΣ", "λόγος"],
        ["καί", "καὶ"],
        ["замок", "За́мок"],
        ["हिन्दी"],
        ["congress", "Congreſs", "con-\ngress", "con- \r\n  gress", "con¬\ngress", "con\xadgress"],
        ["fleisch", "ﬂeiſch", "Flei⸗\nſch"],
        ["café", "cafe\u0301", "CAFÉ"],
        ["don't", "don’t"],
        ["istanbul", "İstanbul"],
        ["plane_nn", "Plane_NN"],
        ["quis#2"],
    ],
    ids=lambda spellings: spellings[0],
)
def test_spellings_of_one_word_in_a_text_and_in_a_query(spellings):
    for spelling in spellings:
        assert words(f"({spelling}), ") == spellings[:1]
        assert Tokeniser().query(f" {spelling} ") == spellings[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("我们发展经济。", ["我们", "发展", "经济"]),
        ("私は東京の学生です", ["私", "は", "東京", "の", "学生", "です"]),
        ("यह एक किताब है।", ["यह", "एक", "किताब", "है"]),
        ('אמר "שלום" לבית־הספר', ["אמר", "שלום", "לבית", "הספר"]),
        ("L’homme", ["l'", "homme"]),
        ("Anglo-\nSaxon in 1850", ["anglo", "saxon", "in"]),
    ],
)
def test_where_words_end(text, expected):
    assert words(text) == expected


def test_merged_spellings_take_the_first_name():
    assert words("Jus ius iuss", merge=(("ius", "JUS"), ("jus", "iuss"))) == ["ius"] * 3


def test_a_hyphenated_or_spaced_spelling_is_merged():
    found = words("To-day, today, to day; to do", merge=(("today", "to-day", "to day"),))
    assert [word for word in found if word.isalpha()] == ["today"] * 3 + ["to", "do"]


def test_a_query_loses_no_number_and_no_star():
    typed = ["B-52", "immigra*", "“Plane.”"]
    assert list(map(Tokeniser().query, typed)) == ["b-52", "immigra*", "plane"]


def test_the_longest_phrase_is_joined_but_not_across_punctuation():
    phrases = ("human rights", "Human rights law", "well-known")
    found = words("Human\nrights law, human rights; human. Rights well-known", phrases=phrases)
    assert found == ["human_rights_law", "human_rights", "human", "rights", "well-known"]


def test_lemmas_come_before_the_lists():
    assert words(
        "Ships were boats", lemmatise="en", merge=(("ship", "boat"),), exclude=("be",)
    ) == [
        "ship",
        "ship",
    ]


def test_typed_lists_lose_their_blanks():
    typed = Lexicon.from_lines(None, ["ius, jus,", "", "u v"], [" a b ", ""], ["x, y", " "])
    assert typed == Lexicon(None, (("ius", "jus"), ("u", "v")), ("a b",), ("x", "y"))


@pytest.mark.parametrize(
    ("lists", "message"),
    [({"lemmatise": "xx"}, "no lemmatiser")],
)
def test_lists_that_cannot_apply_are_refused(lists, message):
    with pytest.raises(SettingError, match=message):
        words("some words", **lists)
