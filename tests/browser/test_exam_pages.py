import pytest

from classifierlab.cli import main
from classifierlab.course.exam import moodle

PRINTED_WIDTH = 673  # pixels in A4 less its margins


@pytest.mark.slow
def test_papers_and_keys_fit_the_printed_page_in_every_language(page, tmp_path, monkeypatch):
    monkeypatch.setattr(moodle, "as_png", str.encode)  # half the time, for files that are not printed
    page.set_viewport_size({"width": PRINTED_WIDTH, "height": 1000})
    page.emulate_media(media="print")
    for language in ("en", "pt", "pl"):
        out = tmp_path / language
        assert (
            main(["exam", "--lang", language, "--variants", "12", "--reprint", "--key", "print", "--out", str(out)])
            == 0
        )
        for name in ("papers/all-papers.html", "keys/all-keys.html"):
            page.goto((out / name).as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") <= PRINTED_WIDTH, (language, name)
            widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
            assert widths and all(widths), "a figure cannot be drawn"


@pytest.mark.slow
def test_a_students_feedback_can_be_read_on_a_phone(page, tmp_path):
    assert main(["exam", "--lang", "pl", "--variants", "1", "--reprint", "--key", "print", "--out", str(tmp_path)]) == 0
    header = (tmp_path / "keys/answer-sheet.csv").read_text(encoding="utf-8-sig").splitlines()[0]
    blanks = ";" * (header.count(";") - 3)
    (tmp_path / "typed.csv").write_text(f"{header}\n1;Student A;1;?{blanks}", encoding="utf-8")
    assert main(["mark", str(tmp_path), str(tmp_path / "typed.csv")]) == 0
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(next((tmp_path / "marks/feedback").iterdir()).as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert (
        page.locator(".blank > td").first.bounding_box()["width"] > 250 and page.locator(".working math").count() > 50
    )
