from tests.support import run_wsd

MARKUP = "<script>document.title = 'ran'</script><img src=x onerror=\"document.title = 'ran'\">"
TEXT = f"Her cold began with a cough. {MARKUP} Then sinusitis came."


def test_clicking_a_mention_shows_its_evidence_and_paths(page, sample_home, tmp_path):
    run_wsd("disambiguate", "--text", TEXT, "-o", tmp_path / "report.html", home=sample_home)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_content((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert page.inner_text("p.text") == TEXT
    assert page.locator("aside[id]:visible").count() == 0

    page.click("a.mention:text-is('cold')")
    shown = page.locator("aside[id]:visible")
    assert "Common Cold (D003139)" in shown.locator("h2").inner_text()
    assert "Cold Temperature" in shown.locator("summary").nth(1).inner_text()
    assert "sinusitis" in shown.locator("table").first.inner_text()
    assert "Sinusitis" in shown.locator("svg").first.text_content()
    assert (page.title(), requests, page.outside_requests) == ("biowsd report", [], [])
