"""The link from `wsd explore`, followed into the real Neo4j Browser."""

import os
from pathlib import Path

from cypher.queries import FOLDER
from tests.support import run_wsd
from wsd.explore.drawings import MOST_CLUES
from wsd.explore.links import link, serve
from wsd.explore.literals import literal

SENTENCE = "Her cold began with a sore throat and a cough, and a week later it had turned into sinusitis."
DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.querySelector('.filedrop').dispatchEvent(new DragEvent('drop', {bubbles: true, dataTransfer}));
}"""


def explore(home, *arguments):
    return run_wsd("explore", "--no-open", *arguments, home=home).stdout.strip()


def sign_in(page, home, url):
    page.goto(url)
    page.fill("input[type=password]", (home.local_server.folder / "password").read_text())
    page.keyboard.press("Enter")
    page.wait_for_selector('[data-testid=frameCommand]:has-text(":style")')


def run_and_read_captions(page):
    """Without spaces, because Browser breaks a caption into lines."""
    page.click("[data-testid=editor-Run]")
    page.wait_for_selector("g.node text")
    return {"".join(caption.split()) for caption in page.locator("g.node").all_text_contents()}


def captions(names):
    return {"".join(name.split()) for name in names}


def test_two_concepts_are_drawn_with_their_path_and_lcs(page, sample_home, sample):
    sign_in(page, sample_home, explore(sample_home, "Common Cold", "Asthma"))
    path = sample.path("Common Cold", "Asthma")
    drawn = run_and_read_captions(page)
    assert drawn >= captions(it.name for it in (*path.concepts, path.lcs_by_depth, path.lcs_by_ic))
    assert {"CommonCold", "RespiratoryTractDiseases", "Asthma"} <= drawn
    assert page.outside_requests == []


def test_a_decision_is_drawn_with_the_routes_to_its_clues(page, sample_home, sample):
    url = explore(sample_home, "--text", SENTENCE, "--target", "cold")
    assert "week" not in url
    sign_in(page, sample_home, url)
    page.evaluate(DROP, ["style.grass", list((FOLDER / "browser/style.grass").read_bytes())])
    [explanation] = sample.explain(SENTENCE, "cold")
    clues = list({clue.concept: clue for clue in explanation.candidates[0].clues if clue.route}.values())[:MOST_CLUES]
    on_routes = captions(step.name for clue in clues for step in clue.route)
    assert len(on_routes) > 1
    assert run_and_read_captions(page) >= on_routes | {"CommonCold", "ColdTemperature"}
    assert page.outside_requests == []
    if folder := os.environ.get("WSD_SCREENSHOTS"):
        page.locator("[data-testid=frame] [title=Fullscreen]").first.click()
        page.wait_for_timeout(2000)  # for the layout to settle
        page.locator("[aria-label=zoom-to-fit]").click()
        page.wait_for_timeout(1000)
        page.screenshot(path=Path(folder, "browser.png"))


def test_an_awkward_id_survives_the_link(page, sample_home):
    id = "a&b#c%41+d;'\"\\u0027 // $x\né😀"
    query = f"RETURN {literal(id)} AS id"
    sign_in(page, sample_home, link(serve(sample_home), query))
    page.click("[data-testid=editor-Run]")
    assert id in page.locator("[data-testid=frameContents] td", has_text="a&b").first.text_content(timeout=10_000)


def test_the_exported_queries_and_style_import(page, sample_home, tmp_path):
    archive, style, _ = map(Path, run_wsd("explore", "--export", tmp_path / "new").stdout.splitlines())
    sign_in(page, sample_home, explore(sample_home, "Common Cold"))
    for file in (archive, style):
        page.evaluate(DROP, [file.name, list(file.read_bytes())])
    page.click("[data-testid=navigationFavorites]")
    for folder in ("biowsd drawings", "biowsd questions"):
        page.get_by_text(folder).click()
    for file in [FOLDER / "browser/guide.cypher", *(FOLDER / "analyst").glob("*.cypher")]:
        title = file.read_text(encoding="utf-8").splitlines()[0].removeprefix("//").strip()
        assert page.get_by_text(title).count() > 0, file.name
    assert {"CommonCold", "RespiratoryTractInfections"} <= run_and_read_captions(page)
    assert page.locator("g.node circle.b-outline").first.get_attribute("fill") == "#DCEBF7"
    assert page.outside_requests == []
