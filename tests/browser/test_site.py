"""The whole site, built once, served from a subfolder on loopback, and read in Chromium."""

import os
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import classifierlab as cl
from classifierlab.files.folders import course_folder
from tests.browser.conftest import unavailable

pytestmark = pytest.mark.slow

TAGS = {"en": "en", "pt": "pt-BR", "pl": "pl"}
SCREENS = {"phone": {"width": 360, "height": 740}, "desktop": {"width": 1440, "height": 900}}
NOTEBOOKS = sorted(path.name for path in (course_folder("notebooks") / "en").glob("*.ipynb"))


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def address(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/course/"
        server.shutdown()


@pytest.fixture(params=SCREENS)
def screen(request):
    return request.param


@pytest.fixture
def reader(page, address, screen):
    """A tab whose test fails if it asks for anything outside the site, misses a file, or meets a script's error."""
    faults = []
    page.set_viewport_size(SCREENS[screen])
    inside = (address, "data:", "blob:")
    page.on("request", lambda request: request.url.startswith(inside) or faults.append(f"outside: {request.url}"))
    page.on("response", lambda response: response.status >= 400 and faults.append(f"missing: {response.url}"))
    page.on("pageerror", lambda error: faults.append(f"script: {error}"))
    yield page
    assert faults == []


@pytest.fixture
def axe():
    if not Path(os.environ.get("AXE_CORE", "")).is_file():
        unavailable("no axe-core: run `npm install axe-core`, and put the path of axe.min.js in AXE_CORE")
    return Path(os.environ["AXE_CORE"]).read_text(encoding="utf-8")


def pages(site, code):
    return sorted(path.name for path in (site / code).glob("*.html"))


def parsed(path):
    from bs4 import BeautifulSoup

    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_every_link_and_source_leads_to_something_inside_the_site(site):
    documents = {path: parsed(path) for path in site.resolve().rglob("*.html")}
    anchors = {path: {tag["id"] for tag in document.find_all(id=True)} for path, document in documents.items()}
    for path, document in documents.items():
        for link in [tag[name] for name in ("href", "src", "action") for tag in document.find_all(attrs={name: True})]:
            parts = urlsplit(link)
            is_reading = parts.scheme == "https" and document.find("a", href=link)  # a link, and no request
            if parts.scheme != "data" and not link.startswith("#svg-") and not is_reading:
                target = (path.parent / unquote(parts.path)).resolve() if parts.path else path
                assert not parts.netloc and target.is_file() and target.is_relative_to(site.resolve()), (path, link)
                assert not parts.fragment or unquote(parts.fragment) in anchors[target], (path, link)
    for sheet in site.rglob("*.css"):
        assert not re.search(r"(url\(|@import)\s*['\"]?(https?:)?//", sheet.read_text(encoding="utf-8")), sheet


@pytest.mark.parametrize("code", TAGS)
def test_a_lessons_page_has_its_notebook_and_all_its_pictures_and_formulas(site, code):
    for name in NOTEBOOKS:
        original = course_folder("notebooks") / code / name
        page = parsed(site / code / ("index.html" if name.startswith("00") else name.replace(".ipynb", ".html")))
        assert (site / code / page.select_one("a[download]")["href"]).read_bytes() == original.read_bytes()

        cells = nbformat.read(original, as_version=4).cells
        drawn = [cell for cell in cells if cell.cell_type == "code" and "cl.explore." not in cell.source]
        outputs = [output for cell in drawn for output in cell.outputs if "image/png" in output.get("data", {})]
        assert [image["alt"] for image in page.select("article .figure img")] == [
            output.metadata["image/png"]["alt"] for output in outputs
        ]
        assert len(page.select(".cl-explorer img[alt]")) == sum("cl.explore." in cell.source for cell in cells)

        prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        assert len(page.select(".formula math")) == prose.count("$$") // 2
        assert len(page.select("article details")) >= prose.count("<details")
        assert not any("\\" in formula.text for formula in page.select("math")), "LaTeX that was not understood"


def test_the_glossary_leads_to_the_same_section_in_every_language(site):
    for code, term, heading in [
        ("en", "Gini index", "Gini"),
        ("pt", "índice de Gini", "Gini"),
        ("pl", "entropia", "Entr"),
    ]:
        link = parsed(site / code / "glossary.html").find("a", string=re.compile(rf"^{term}( \(.*)?$"))
        name, anchor = link["href"].split("#")
        assert name == "03-choosing-a-test.html"
        assert heading in parsed(site / code / name).find(id=anchor).find_next("h3").text


def test_the_reference_has_every_public_name_and_lists_options_one_by_one(site):
    entries = {tag["id"]: tag for path in (site / "en").glob("api-*.html") for tag in parsed(path).select("dt[id]")}
    for module in (cl, cl.data, cl.explore, cl.plot, cl.trees):
        names = {f"{module.__name__}.{name}" for name in module.__all__ if callable(getattr(module, name))}
        assert names and names <= set(entries)
    options = entries["classifierlab.TreeClassifier"].parent.select_one(".field-list").select("li strong")
    assert {option.text for option in options} == set(cl.TreeClassifier().get_params())
    assert any(name.endswith(".Study.compare") for name in entries) and not any(
        "get_params" in name for name in entries
    )


@pytest.mark.parametrize("code", TAGS)
@pytest.mark.parametrize("screen", ["phone"])
def test_every_page_fits_both_screens_and_offers_the_other_languages(reader, site, address, code):
    for name in pages(site, code):
        reader.set_viewport_size(SCREENS["phone"])
        reader.goto(f"{address}{code}/{name}")
        others = [f"{address}{other}/{name}" for other in sorted(TAGS)]
        for size in SCREENS.values():
            reader.set_viewport_size(size)
            facts = reader.evaluate("""() => ({
                language: document.documentElement.lang,
                width: document.documentElement.scrollWidth,
                broken: [...document.images].filter((image) => !image.naturalWidth).length,
                others: [...document.querySelectorAll(".page-tools .languages a")]
                    .filter((link) => link.checkVisibility() && link.getBoundingClientRect().right <= innerWidth)
                    .map((link) => link.href),
            })""")
            assert facts == {"language": TAGS[code], "width": size["width"], "broken": 0, "others": others}, name


def serious_findings(tab, axe):
    tab.evaluate("document.querySelectorAll('details').forEach((folded) => (folded.open = true))")
    tab.evaluate(axe)
    violations = tab.evaluate("axe.run({resultTypes: ['violations']}).then((results) => results.violations)")
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    return [(each["id"], node["html"][:200]) for each in serious for node in each["nodes"]]


def test_axe_finds_nothing_serious(axe, reader, site, address, screen):
    """Each page at each width. The languages and the colour schemes take turns, to keep this short."""
    found = []
    for turn, name in enumerate(["../index.html", *pages(site, "en")], start=list(SCREENS).index(screen)):
        code = list(TAGS)[turn % len(TAGS)]
        reader.emulate_media(color_scheme=["light", "dark"][turn % 2])
        reader.goto(f"{address}{code}/{name}?q=ROC", wait_until="networkidle" if name == "search.html" else "load")
        found += [f"{code}/{name}: {rule}: {element}" for rule, element in serious_findings(reader, axe)]
    assert not found, "\n".join(found)

    reader.evaluate("document.body.append(Object.assign(new Image(9, 9), {src: '_static/icon.svg'}))")
    faint = '<p style="color: #777; background: #888">Faint.</p>'
    reader.locator("article").evaluate("(article, html) => article.insertAdjacentHTML('beforeend', html)", faint)
    assert [rule for rule, _ in serious_findings(reader, axe)] == ["color-contrast", "image-alt"]


def test_a_reader_goes_from_the_front_page_to_a_lesson_switches_language_and_downloads_it(reader, address, screen):
    reader.goto(address)
    reader.get_by_role("link", name="Polski").click()
    if screen == "phone":
        reader.locator(".mobile-header .nav-overlay-icon").click()
    reader.locator(".sidebar-tree").get_by_role("link", name="01. ").click()
    reader.locator(".page-tools").get_by_role("link", name="Português").click()
    reader.wait_for_url(f"{address}pt/01-confusion-matrix.html")
    top, bottom = (part.bounding_box() for part in reader.locator(".formula mfrac").first.locator("> *").all())
    assert top["y"] + top["height"] <= bottom["y"]
    with reader.expect_download() as download:
        reader.locator("a[download]").click()
    assert download.value.suggested_filename == "01-confusion-matrix.ipynb"
    assert download.value.path().read_bytes() == (course_folder("notebooks") / "pt" / NOTEBOOKS[1]).read_bytes()


@pytest.mark.parametrize(("code", "word"), [("en", "penguin"), ("pt", "pinguins"), ("pl", "pingwinami")])
def test_search_finds_a_word_in_another_form(reader, address, screen, code, word):
    reader.goto(f"{address}{code}/index.html")
    if screen == "phone":
        reader.locator(".mobile-header .nav-overlay-icon").click()
    reader.locator(".sidebar-search").fill(word)
    reader.keyboard.press("Enter")
    reader.locator(".search-summary", has_text=re.compile(r"\d")).wait_for()
    found = {link.get_attribute("href")[:2] for link in reader.locator("ul.search li > a").all()}
    assert {"03", "08"} <= found and "01" not in found


@pytest.mark.parametrize(
    "code, query, lesson, heading, unwanted",
    [
        ("pl", "przycinanie", "04", "rzy(cin|tn)", "przycisk"),
        ("pl", "czulosc", "01", "", ""),
        ("pl", "indeksu youdena", "02", "", ""),
        ("pl", "lasami losowymi", "11", "[Ll]as", ""),
        ("pl", "overfitting", "04", "", ""),
        ("pt", "poda", "04", "[Pp]od", "poderíamos"),
        ("pt", "arvore de decisao", "03", "", ""),
        ("pt", "validações cruzadas", "05", "cruzada", ""),
        ("en", "calibrated", "12", "alibrat", ""),
    ],
)
def test_search_from_a_disk_lands_on_the_section_that_teaches_a_term(
    page, site, code, query, lesson, heading, unwanted
):
    page.set_viewport_size(SCREENS["phone"])
    page.goto((site / code / "search.html").as_uri() + f"?q={query}")
    first = page.locator("ul.search a").first
    title = first.inner_text()
    assert first.get_attribute("href").startswith(lesson) and re.search(heading, title)
    assert unwanted not in page.locator("mark").all_inner_texts()
    first.click()
    page.wait_for_function(
        """(title) => [...document.querySelectorAll("article :is(h1, h2, h3)")].some((heading) =>
            heading.textContent.startsWith(title) && Math.abs(heading.getBoundingClientRect().top - 100) < 150)""",
        arg=title,
    )


def test_another_language_keeps_the_section_and_the_query(page, site):
    page.goto((site / "pl" / "03-choosing-a-test.html").as_uri())
    page.get_by_role("heading", name=re.compile("Gini")).first.evaluate(
        "at => at.scrollIntoView({behavior: 'instant'})"
    )
    page.locator(".sidebar-languages").get_by_role("link", name="English").click()
    page.wait_for_url(re.compile("/en/03.*#part-"))
    assert "Gini" in page.evaluate(
        "document.querySelector(location.hash).parentElement.querySelector('h2, h3').textContent"
    )
    page.goto((site / "pl" / "search.html").as_uri() + "?q=ROC")
    page.locator(".page-tools").get_by_role("link", name="Português").click()
    page.wait_for_url(re.compile(r"/pt/search.html\?q=ROC"))


def test_a_printed_lesson_has_no_controls_over_its_text(page, site):
    page.goto((site / "en" / "02-roc-curve.html").as_uri())
    page.emulate_media(media="print")
    floating = """[...document.querySelectorAll("body *")]
        .filter((at) => at.checkVisibility() && getComputedStyle(at).position == "fixed" && at.innerText.trim())"""
    assert page.evaluate(f"{floating}.map((at) => at.innerText)") == []


@pytest.mark.parametrize("lesson", ["02-roc-curve", "04-growing-a-tree"])
def test_a_lesson_is_taken_in_polish_on_a_phone_from_a_disk(page, site, lesson):
    cl.set_language("pl")
    page.set_viewport_size(SCREENS["phone"])
    page.context.set_offline(True)
    page.goto((site / "pl" / f"{lesson}.html").as_uri())
    exported = cl.exercises.export()
    names = [name for name in exported if name.startswith(lesson[:2])]
    for name in names:
        form, exercise = page.locator(f'form[data-name="{name}"]'), exported[name]
        for answer, wanted in [exercise["mistakes"][0].values(), (exercise["right"][0], "✓")]:
            if exercise["kind"] == "choice":
                form.locator(f"[value={answer}]").check()
            else:
                for field, value in (answer if isinstance(answer, dict) else {"answer": answer}).items():
                    form.locator(f"[name={field}]").fill(f"{value:.6g}".replace(".", ","))
            form.get_by_role("button", name="Sprawdź").click()
            assert wanted.replace("`", "") in form.locator("output").text_content()
        form.get_by_role("button", name="Podpowiedź").click()
        assert exercise["hints"][0].replace("`", "") in form.locator(".hints").text_content()
    page.locator("textarea").first.fill("<b>Moja decyzja")

    page.reload()
    assert page.locator("output.right").count() == len(names) >= 3
    assert page.locator("textarea").first.input_value() == "<b>Moja decyzja"
    assert page.locator(".sidebar-tree .progress").text_content() == f"✓ {len(names)}/{len(names)}"
    # Type of 10 points is 14 pixels in a stored figure.
    page.wait_for_function(
        "[...document.querySelectorAll('.figure img')].every((at) => at.width > 0.6 * at.naturalWidth)"
    )
    page.wait_for_function("""[...document.querySelectorAll(".figure, .formula, .table-wrapper, .text_html")]
        .every((at) => at.scrollWidth <= at.clientWidth + 2 || at.previousElementSibling.matches(".scroll-note"))""")


@pytest.fixture(scope="module")
def counts_at():
    """Lesson 02's model, with scikit-learn alone."""
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X, ill = X[["radius error"]], y == 0
    X, _, ill, _ = train_test_split(X, ill, test_size=0.3, stratify=ill, random_state=0)
    X_train, X_val, ill_train, ill = train_test_split(X, ill, test_size=171, stratify=ill, random_state=0)
    scores = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_train, ill_train).predict_proba(X_val)[:, 1]
    return lambda threshold: [
        int(np.sum(actual & called)) for actual in (ill, ~ill) for called in (scores >= threshold, scores < threshold)
    ]


def assert_slider_shows(tab, threshold, counts, mark):
    from playwright.sync_api import expect

    box, (tp, fn, fp, tn) = tab.locator(".cl-explorer").first, counts
    expect(box.get_by_role("slider")).to_have_attribute("aria-valuetext", f"{threshold:.2f}".replace(".", mark))
    assert box.locator(".cl-panel").last.locator("text").all_text_contents() == list(map(str, counts))
    assert re.findall(r"\d+", box.locator("p").inner_text())[2:] == list(map(str, [fn, tp + fn, fp, fp + tn]))


@pytest.mark.parametrize(("code", "mark"), [("en", "."), ("pt", ","), ("pl", ",")])
def test_the_slider_agrees_with_scikit_learn_by_keyboard_and_by_mouse(reader, address, counts_at, code, mark):
    reader.goto(f"{address}{code}/02-roc-curve.html")
    control = reader.get_by_role("slider").first
    assert_slider_shows(reader, 0.5, counts_at(0.5), mark)
    control.press("Home")
    for step in range(0, 101 if code == "en" else 5):
        assert_slider_shows(reader, step / 100, counts_at(step / 100), mark)
        reader.keyboard.press("ArrowRight")

    control.click(position={"x": control.bounding_box()["width"] / 4, "y": 10})
    threshold = float(control.input_value())
    assert 0.15 < threshold < 0.3
    assert_slider_shows(reader, threshold, counts_at(threshold), mark)


def test_the_slider_works_from_a_disk(page, site, counts_at):
    page.goto((site / "pl" / "02-roc-curve.html").as_uri())
    page.get_by_role("slider").first.press("ArrowLeft")
    assert_slider_shows(page, 0.49, counts_at(0.49), ",")
