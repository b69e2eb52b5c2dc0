import json
import re

import pytest
from markupsafe import Markup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from grader import course
from grader.apps.web import chapters
from grader.course.workbook import SOLUTIONS
from grader.marking import Written


@pytest.fixture(scope="module")
def pages():
    return chapters.pages()


def of_kind(page, kind):
    return [piece[1] for piece in page.pieces if piece[0] == kind]


@pytest.mark.slow
def test_each_notebook_has_a_page_with_a_blank_form_for_every_part(pages):
    assert sorted(page.notebook for page in pages) == sorted(p.stem for p in SOLUTIONS.glob("*nb"))
    for page, chapter in zip([p for p in pages if p.chapter], course.CHAPTERS, strict=True):
        assert of_kind(page, "question") == list(chapter.questions)
        forms = {piece[1]: piece[2] for piece in page.pieces if piece[0] == "answer"}
        for question in chapter.questions:
            for part in question.parts:
                name = f"{question.id}.{part.id}" if isinstance(part, Written) else question.id
                assert f'name="{part.id}"' in forms[name]["form"]
                assert not re.search(r'type="text"[^>]* value="[^"]| checked', forms[name]["form"])


@pytest.mark.slow
def test_no_page_shows_code_or_tells_how_to_use_jupyter(pages):
    """Wrap such a sentence in <span class="notebook-only">, or reword it. A phone stacks plots."""
    jupyter = (
        r"Shift\+Enter|Ctrl\+S|Run [Aa]ll|grader\.\w|\b(next|folded|new|this) cell\b|cell below"
        r"|\b(left|right) plot|(?<!line )[Oo]n the (left|right),"
    )
    for page in pages:
        text = " ".join(Markup(html).striptags() for html in of_kind(page, "prose"))
        found = re.search(jupyter, text)
        assert not found, f"{page.notebook}: {text[found.start() :][:80]}"


@pytest.mark.slow
def test_each_chart_is_described_in_words_of_its_own(pages):
    """They are the `alt` in the cell's metadata."""
    charts = [piece[-1] for page in pages for piece in page.pieces if piece[0] == "picture"]
    assert len(set(charts)) == len(charts) > 1
    assert all(re.search(r"\d", alt) for alt in charts)


@pytest.mark.parametrize("path", sorted(SOLUTIONS.glob("*.ipynb")), ids=lambda path: path.name[:2])
def test_no_chapter_has_latex_which_the_site_would_not_typeset(path):
    cells = json.loads(path.read_bytes())["cells"]
    text = "".join(line for c in cells if c["cell_type"] == "markdown" for line in c["source"])
    assert re.findall(r"(?<!\\)\$.{0,20}", re.sub("(?s)```.*?```|`.*?`", "", text)) == []


def page_with(tmp_path, *cells):
    path = tmp_path / "05-mae-against-rmse.ipynb"
    path.write_text(json.dumps(new_notebook(cells=list(cells))))
    return chapters.page_of(path)


def test_prose_keeps_dollars_and_links_and_drops_what_is_for_the_notebook(tmp_path):
    text = (
        "# 5. Title\n\n## Recap\n\n## Recap\n\n"
        r"From <span>\$</span>5 to <span>\$</span>6, as in [one](01-a.ipynb#The-Five-Checks)."
        '\n\n- Kept\n- <span class="notebook-only">Press **Ctrl+S**.</span>\n\n'
        "**Next: [6. Leakage](06-leakage.ipynb)**"
    )
    page = page_with(tmp_path, new_markdown_cell(text))
    [html] = of_kind(page, "prose")
    assert html.striptags() == "Recap Recap From $5 to $6, as in one. Kept"
    assert html.count("<li>") == 1
    assert 'href="01-a.html#the-five-checks"' in html
    assert page.title == "5. Title"
    assert page.sections == [("recap", "Recap"), ("recap-", "Recap")]


def test_code_gives_way_to_its_stored_output_or_to_the_notebook(tmp_path):
    page = page_with(
        tmp_path,
        new_markdown_cell("## Worked"),
        new_code_cell("print(frame)", outputs=[new_output("stream", text="MAE 0.8\n")]),
        new_markdown_cell("## Optional\n\nRun this."),
        new_code_cell("model.fit(x, y)"),
    )
    assert [piece[0] for piece in page.pieces] == ["prose", "figures", "prose", "needs_notebook"]
    assert of_kind(page, "figures") == ["MAE 0.8"]
    assert of_kind(page, "prose")[1].striptags() == "Optional"
