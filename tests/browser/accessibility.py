from axe_playwright_python.sync_playwright import Axe

WCAG_22 = {"rules": {"target-size": {"enabled": True}}, "resultTypes": ["violations"]}


def assert_accessible(page):
    results = Axe().run(page, options=WCAG_22)
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
