"""The manual's examples run and print what it says. scripts/refresh_docs.py updates it."""

import re

import pytest

import learnbayes as lb
from manual import examples, reference
from manual.running import DOCS, ROOT, run_page, written_pages


def words(text):
    return text.split()


@pytest.mark.parametrize("page", written_pages(), ids=lambda page: str(page.relative_to(ROOT)))
def test_examples_print_what_the_page_shows(page):
    assert words(run_page(page)) == words(page.read_text(encoding="utf-8"))


def test_worked_examples_are_current(tmp_path):
    assert words(examples.page(tmp_path)) == words((DOCS / "examples.md").read_text("utf-8"))


def test_reference_is_current_and_lists_everything():
    pages = reference.pages()
    assert pages == {page.name: page.read_text("utf-8") for page in (DOCS / "reference").iterdir()}
    headings = re.findall(r"^## (\S+)$", "\n".join(pages.values()), re.MULTILINE)
    assert sorted(headings) == sorted([*lb.__all__, *lb.data().index])
