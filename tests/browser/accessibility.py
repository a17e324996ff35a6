from axe_playwright_python.base import AXE_SCRIPT

# Only the violations are sent back: the whole result takes longer to copy than to work out.
VIOLATIONS = """async () => {
  const options = { rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] };
  const { violations } = await axe.run(options);
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""


def assert_accessible(page):
    """To WCAG 2.2 AA, as far as axe can tell, and with no scrolling sideways."""
    if not page.evaluate("'axe' in window"):
        page.context.new_cdp_session(page).send("Runtime.evaluate", {"expression": AXE_SCRIPT})
    assert page.evaluate(VIOLATIONS) == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
