import pytest

from semchange_core.errors import InputError
from semchange_core.vectors.bench.labels import parse_labels


def read(text):
    return parse_labels(text.encode(), "labels", str.lower)


@pytest.mark.parametrize(
    "text",
    [
        "gay, plane, mouse",
        "gay,plane,mouse,\n",
        "gay; plane; mouse",
        "gay plane mouse",
        "gay\tplane\tmouse",
        "gay,\nplane,\nmouse,\n",
        "gay, plane,\nmouse",
        "Words\n\nGay\nplane\n,\nmouse",
        "1. gay\n2. plane\n3. mouse",
        "- gay\n- plane\n- mouse",
        "gay,1970\nplane,1910\nmouse,1985",
        "gay 1970\nplane 1910\nmouse 1985",
        "gay;1970s\nplane;1910–1939\nmouse;c. 1985",
        "gay,1970\nplane,\nmouse,1985",
        "gay, 1970, plane, 1910, mouse, 1985",
        "word,year\ngay,70\nplane,10\nmouse,unknown",
        "Term,Year of change\ngay,70\nplane,10\nmouse,85",
        "word,period\ngay,late\nplane,early\nmouse,late",
        "My list\n\nword,label,\ngay,change,\nthe,static,\nplane,change,\nmouse,change,\n",
        "gay 1\nthe 0\nplane 1\nmouse 1",
        "word,pos,changed\ngay,adj,yes\nplane,noun,yes\nthe,det,no\nmouse,noun,yes",
    ],
)
def test_lists_as_people_type_them(text):
    labels = read(text)
    assert labels.changed == ["gay", "plane", "mouse"]
    assert not labels.is_graded


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("national security\ngay\nplane", ["national security", "gay", "plane"]),
        ("gay\nsea change", ["gay", "sea change"]),
        ("sea change\ngay\nplane", ["sea change", "gay", "plane"]),
        ("gay, national security, plane", ["gay", "national security", "plane"]),
        ("climate, change, gay", ["climate", "change", "gay"]),
        ("gay 1\nnational security 1\nthe 0", ["gay", "national security"]),
        ("gay, plane", ["gay", "plane"]),
        ("gay,1970", ["gay"]),
        ("word,1\ngay,1", ["word", "gay"]),
        ("gay,100\nplane,40\nthe,5", ["gay"]),
    ],
)
def test_phrases_and_words_that_look_like_labels(text, changed):
    assert read(text).changed == changed


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("gay,ja\nund,nein", 1),
        ("gay,change\nplane\nthe,static", 2),
        ("gay\nplane\nmouse\nthe,0", 4),
        ("gay\nplane\nmouse\nthe,static", 4),
        ("gay,1970s\nplane,change", 1),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_line(text, line):
    with pytest.raises(InputError, match=f"labels, line {line}"):
        read(text)
