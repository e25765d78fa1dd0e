import gzip

import pytest

from semchange_core.corpus import limits
from semchange_core.corpus.document import Date
from semchange_core.errors import InputError
from tests.corpus.readers.samples import tei, zipped


def years(documents):
    return {document.text: document.date.first_year for document in documents}


FOLDER = {
    "all 1800-1999/11_miller_1829.txt": "a",
    "all 1800-1999/Session 25 - 1970/BRA_25_1970.txt": "b",
    "all 1800-1999/1901/notes.txt": "c",
    "all 1800-1999/1850-63.txt.gz": gzip.compress(b"d"),
    "all 1800-1999/._11_miller_1829.txt": b"\0\5\26\7",
    "all 1800-1999/.DS_Store": b"\0\0",
    "__MACOSX/x_1829.txt": b"\0\5",
    "all 1800-1999/12.txt": "undated",
    "all 1800-1999/README.txt": "Gathered in 2020.",
}


@pytest.mark.parametrize("files", [FOLDER, {"a.zip": zipped(FOLDER)}], ids=["folder", "zip"])
def test_years_in_names_and_hidden_files(read, files):
    documents, source = read(files)
    assert years(documents) == {"a": 1829, "b": 1970, "c": 1901, "d": 1850}
    assert sorted(skip.where.split("/")[1] for skip in source.skipped) == ["12.txt", "README.txt"]


def test_linked_folders_are_read_once(read, tmp_path):
    for folder in ("corpus", "elsewhere"):
        (tmp_path / folder).mkdir()
    (tmp_path / "elsewhere" / "1950.txt").write_text("c")
    (tmp_path / "corpus" / "more").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "corpus" / "again").symlink_to(tmp_path / "corpus")
    assert [d.text for d in read({"1850.txt": "a", "1900.txt": "b"})[0]] == ["a", "b", "c"]


def test_running_numbers_are_not_years(read):
    files = {"fic_1855_1965.txt": "a", "fic_1901_2965.txt": "b", "mag_1920_753133.txt": "c"}
    assert years(read(files)[0]) == {"a": 1855, "b": 1901, "c": 1920}


def test_numbered_files_are_not_dated(read):
    with pytest.raises(InputError, match="as the period column"):
        read({f"{number:04}.txt": "a" for number in range(995, 1030)})


def test_catalogue_numbers_are_not_years(read):
    with pytest.raises(InputError, match="No text file has a date"):
        read({f"pg{number}.txt": "a" for number in (11, 84, 98, 1342, 1661)})


def test_a_year_in_every_name_is_the_collections(read):
    files = {"scan2021_1850.txt": "a", "scan2021_1900.txt": "b"}
    assert years(read(files)[0]) == {"a": 1850, "b": 1900}


def test_labelled_lines_above_a_text_describe_it(read):
    files = {
        "a.md": "---\ntitle: One\ndate: 1850-03-04\n---\na",
        "b.txt": "Author: Miller\nYear: 1900\n\nb",
        "c 1910.txt": "Date: 2024-01-01\n\nc",
    }
    documents, _ = read(files)
    assert [d.date.first_year for d in documents] == [1850, 1900, 1910]
    assert (documents[0].title, documents[1].author, documents[1].text) == ("One", "Miller", "b")


def test_a_name_and_a_folder_that_disagree_need_a_choice(read):
    files = {"1850/1204.txt": "a", "1900/1207.txt": "b"}
    with pytest.raises(InputError, match="“folder” as the date column"):
        read(files)
    assert years(read(files, date="folder")[0]) == {"a": 1850, "b": 1900}


def test_a_heading_does_not_give_the_year_away(read):
    documents, _ = read(
        {"1829.txt": "The Miller\t1829-03-04\tFriends", "1917.txt": "The Clerk 1/20/1917 Sirs"}
    )
    assert [(d.text, d.author) for d in documents] == [
        ("Friends", "The Miller"),
        ("Sirs", "The Clerk"),
    ]
    assert documents[1].date == Date(1917, 1917, 1, 20)


def test_country_codes_are_authors_but_genres_are_not(read):
    files = {f"{code}_{year}.txt": "a" for code in ("BRA", "CHN", "USA") for year in (1950, 1960)}
    assert {d.author for d in read(files)[0]} == {"BRA", "CHN", "USA"}
    assert {d.author for d in read(files | {"news_1950.txt": "a"})[0]} == {None}


def test_a_table_beside_the_texts_describes_them(read):
    table = (
        "File;Year;Writer;genre\nA.txt;1850;Miller;letter\nsub/b;1900;Clerk;diary\nlost;1910;;\n"
    )
    documents, source = read(
        {"t/a.txt": "a", "t/sub/b.txt": "b", "t/c.txt": "c", "list.csv": table}
    )
    assert years(documents) == {"a": 1850, "b": 1900}
    assert (documents[1].author, documents[1].metadata["genre"]) == ("Clerk", "diary")
    assert [skip.where for skip in source.skipped] == ["list.csv, line 4", "t/c.txt"]


def test_a_table_elsewhere_can_be_named(read, tmp_path):
    (table := tmp_path / "list.csv").write_text("id,era\n7,Tudor\n8,Stuart\n")
    documents, _ = read({"007.txt": "a", "008.txt": "b"}, metadata=str(table), period="era")
    assert [document.period for document in documents] == ["Tudor", "Stuart"]


def test_a_table_that_holds_no_texts_does_not_stop_the_others(read):
    files = {"1850.csv": "id,text\n1,a\n", "1900.txt": "b", "speakers.csv": "Year,Name\n1850,X\n"}
    documents, source = read(files)
    assert years(documents) == {"a": 1850, "b": 1900}
    assert [skip.where for skip in source.skipped] == ["speakers.csv"]


def test_one_file_a_period_as_semeval_ships_them(read):
    files = {
        f"corpus{n}/{kind}/ccoha{n}.txt.gz": gzip.compress(f"{kind} {n}".encode())
        for n in (1, 2)
        for kind in ("lemma", "token")
    } | {"targets.txt": "plane_nn", "truth/graded.txt": "plane_nn\t0.88"}
    assert [(d.period, d.text) for d in read(files)[0]] == [
        ("corpus1", "lemma 1"),
        ("corpus2", "lemma 2"),
    ]
    assert read(files, lemmas=False)[0][0].text == "token 1"


def test_folders_can_be_periods(read):
    files = {"early/a.txt": "a", "late/b.txt": "b"}
    assert [d.period for d in read(files, period="folder")[0]] == ["early", "late"]


def test_word_files(read):
    xml = """<w:document xmlns:w="urn:w"><w:body><w:p><w:r><w:t>Dear </w:t></w:r><w:del><w:r>
    <w:delText>old</w:delText></w:r></w:del><w:r><w:t>Sir</w:t></w:r></w:p>
    <w:p><w:r><w:t>Yours</w:t></w:r></w:p></w:body></w:document>"""
    documents, _ = read({"letter 1850.docx": zipped({"word/document.xml": xml})})
    assert years(documents) == {"Dear Sir\n\nYours": 1850}


@pytest.mark.parametrize(
    "xml",
    [
        tei(
            more='<standOff><event type="written" when="1830"/>'
            '<event type="print" when="1831"/></standOff>'
        ),
        tei(
            '<bibl type="printSource"><date>1901</date></bibl>'
            '<bibl type="firstEdition"><date>1831</date></bibl>'
        ),
        tei(
            '<bibl type="digitalSource"><date>2004</date>'
            '<bibl type="originalSource"><date>1831</date></bibl></bibl>'
        ),
        tei(
            "<biblFull><author><date>1799</date></author>"
            "<publicationStmt><date>1831.</date></publicationStmt></biblFull>"
        ),
        tei(
            "<bibl><date>1985</date></bibl>"
            '<msDesc><origDate notBefore="1831" notAfter="1835"/></msDesc>'
        ),
        tei("<bibl><date>1860</date></bibl>").replace(
            "</fileDesc>",
            '</fileDesc><profileDesc><correspDesc><correspAction type="sent">'
            '<date when="1831-05-01"/></correspAction></correspDesc></profileDesc>',
        ),
    ],
    ids=["event", "first edition", "original", "source", "manuscript", "letter"],
)
def test_tei_is_dated_by_its_source_and_says_so(read, xml):
    documents, source = read({"play.xml": xml})
    assert years(documents) == {"Words.": 1831}
    assert (documents[0].author, documents[0].title) == ("The Poet", "A play")
    assert "not by the digital edition" in source.notes[-1]


def test_tei_is_never_dated_by_the_digital_edition(read):
    with pytest.raises(InputError, match="digital edition"):
        read({"play.xml": tei('<bibl type="digitalSource"><date when="2004"/></bibl>')})


def test_tei_text_is_what_was_spoken_or_written(read):
    body = """<sp><speaker>KING</speaker><stage>Aside.</stage><l>A <hi>g</hi>ood mor
    <lb break="no"/>ning<note>sic</note></l>
    <l><choice><sic>teh</sic> <corr>the</corr></choice> end</l></sp>"""
    assert read({"1850.xml": tei(body=body)})[0][0].text == "A good morning\nthe end"


def test_conllu_documents_inherit_no_date(read):
    def token(number, form, lemma, misc="_"):
        return "\t".join([number, form, lemma, *"______", misc]) + "\n"

    sentence = "# text = ignored\n" + token("1-2", "du", "_") + token("1", "de", "de")
    sentence += token("2", "le", "le") + token("3", "vins", "vin", "SpaceAfter=No")
    sentence += token("4", ".", ".") + "\n"
    files = {
        "a.conllu": f"# newdoc id = a\n# date_created = 1360-1380\n# transl = In 1999\n"
        f"{sentence * 2}# newdoc_id = b\n{sentence}"
    }
    documents, source = read(files)
    assert [(d.text, d.date, d.title) for d in documents] == [
        ("du vins.\ndu vins.", Date(1360, 1380), "a")
    ]
    assert [skip.reason for skip in source.skipped] == ["It has no date."]
    assert read(files, lemmas=True)[0][0].text.startswith("de le vin .")


def test_xml_entities_reach_no_other_file(read, tmp_path):
    (private := tmp_path / "private.txt").write_text("private")
    outer = f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{private.as_uri()}">]>'
    with pytest.raises(InputError, match="entities"):
        read({"1850.xml": tei(body="<p>&x;</p>", prologue=outer)})
    (dtd := tmp_path / "private.dtd").write_text('<!ENTITY x "private">')
    with pytest.raises(InputError, match="entities"):
        read({"1850.xml": tei(body="&x;", prologue=f'<!DOCTYPE TEI SYSTEM "{dtd.as_uri()}">')})
    inner = '<!DOCTYPE TEI [<!ENTITY % more SYSTEM "more.dtd">%more;<!ENTITY x "and">]>'
    assert read({"1850.xml": tei(body="<p>&x;</p>", prologue=inner)})[0][0].text == "and"


def test_xml_entities_cannot_swell_without_bound(read):
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    prologue = f'<!DOCTYPE TEI [<!ENTITY e0 "{"a" * 1000}">{levels}]>'
    with pytest.raises(InputError, match="XML"):
        read({"1850.xml": tei(body="<p>&e9;</p>", prologue=prologue)})


def test_a_zip_writes_nothing(read, tmp_path):
    documents, _ = read({"a.zip": zipped({"../1850.txt": "a", f"{tmp_path}/1900.txt": "b"})})
    assert years(documents) == {"a": 1850, "b": 1900}
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["a.zip"]


@pytest.mark.parametrize(
    ("limit", "files"),
    [
        ("MAX_FILES", dict.fromkeys(("1850.txt", "1851.txt", "1852.txt"), "a")),
        ("MAX_ROW_CHARACTERS", {"1850.txt": "a long line"}),
        ("MAX_WHOLE_FILE_BYTES", {"1850.xml": tei(), "1851.txt": "a"}),
    ],
)
def test_input_past_a_limit_is_refused_whole(read, monkeypatch, limit, files):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(InputError, match="the limit"):
        read(files)


@pytest.mark.parametrize("name", ["a.zip", "a.xlsx", "1850.docx", "1850.txt.gz"])
def test_an_archive_that_swells_past_the_limit_is_refused(read, monkeypatch, name):
    monkeypatch.setattr(limits, "ALWAYS_UNPACKED_BYTES", limits.MB)
    text = b"a " * limits.MB
    with pytest.raises(InputError, match="unpacks to over 1 MB"):
        read({name: gzip.compress(text) if name.endswith("gz") else zipped({"1850.txt": text})})
