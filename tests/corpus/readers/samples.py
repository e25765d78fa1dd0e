"""Small files in each format."""

import io
import zipfile

import openpyxl
import xlwt

MILL = "The mill by the river ground corn for all the valley."
ROAD = "A new road would bring the market nearer by some miles."


def zipped(files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def tei(source="", body="<p>Words.</p>", more="", prologue=""):
    return f"""{prologue}<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
    <titleStmt><title>A play</title><author><persName><forename>The</forename>
    <surname>Poet</surname>
    </persName><idno>Q1</idno></author></titleStmt>
    <publicationStmt><date when="2019"/></publicationStmt><sourceDesc>{source}</sourceDesc>
    </fileDesc><revisionDesc><change when="2020-01-01"/></revisionDesc></teiHeader>{more}
    <text><front><p>Preface.</p></front><body>{body}</body></text></TEI>"""


def docx(paragraphs, main="word/document.xml"):
    link = f'<Relationship Type="http://example.org/officeDocument" Target="/{main}"/>'
    body = "".join(f"<p><r><t>{text}</t></r></p>" for text in paragraphs)
    parts = {"_rels/.rels": f"<Relationships>{link}</Relationships>"}
    return zipped(parts | {main: f"<document><body>{body}</body></document>"})


def xlsx(rows, date_format=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cell in book.active["A"][1:] if date_format else ():
        cell.number_format = date_format
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def xls(rows, far_off=0):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Texts")
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    for number in range(far_off):
        other = book.add_sheet(f"Far {number}")
        other.write(0, 0, "x")
        other.write(65_535, 255, "x")
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def ods_row(cells, before=0, repeated=1):
    empty = f'<table:table-cell table:number-columns-repeated="{before}"/>' if before else ""
    filled = "".join(
        f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'
        for cell in cells
    )
    start = f'<table:table-row table:number-rows-repeated="{repeated}">'
    return f"{start}{empty}{filled}</table:table-row>"


def ods(rows, more=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    table = f'<table:table table:name="Texts">{"".join(map(ods_row, rows))}{more}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


def pdf(*pages):
    """Each page is a list of lines."""
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        drawn = "BT /F 12 Tf 14 TL 50 700 Td " + " ".join(f"({line}) '" for line in lines) + " ET"
        page = f"/Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {len(objects) + 2} 0 R"
        objects += [f"<<{page}{font}>>", f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream"]
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF"
