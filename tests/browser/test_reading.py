from playwright.sync_api import expect

from tests.corpus.readers.samples import MILL, ROAD


def test_questions_are_answered_for_a_file_and_a_table_apart(page, serve, study, tmp_path):
    articles, table = tmp_path / "articles.txt", tmp_path / "letters.csv"
    articles.write_text(f"Post, 3 May 1851\n\n{MILL}\n\nNews, 9 June 1901\n\n{ROAD}\n")
    table.write_text(f"year,year printed,text\n1800,1950,{MILL}\n1900,1960,{ROAD}\n")
    page.goto(f"{serve(study.folder.path)}/corpus")
    page.get_by_text("New study").click()
    page.locator("input[type=file]").set_input_files([articles, table])
    expect(page.get_by_text("has 2 texts, dated 1800–1900")).to_be_visible()

    page.get_by_role("button", name="Yes", exact=True).click()
    expect(page.get_by_text("has 4 texts, dated 1800–1901")).to_be_visible()
    page.get_by_role("button", name="year printed").click()
    expect(page.get_by_text("has 4 texts, dated 1851–1960")).to_be_visible()
    expect(page.get_by_text("as assumed")).to_have_count(0)
