"""Rewrite what the manual takes from the code: outputs, figures, examples and the API reference."""

import matplotlib

from manual import examples, reference, tutorials
from manual.running import DOCS, run_page, written_pages

if __name__ == "__main__":
    matplotlib.use("Agg")
    tutorials.refresh()
    pages = {page: run_page(page, save_figures=True) for page in written_pages()}
    pages[DOCS / "examples.md"] = examples.page(DOCS / "figures")
    pages |= {DOCS / "reference" / name: text for name, text in reference.pages().items()}
    for page, text in pages.items():
        page.write_text(text, encoding="utf-8")
