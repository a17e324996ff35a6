from tests.browser.accessibility import assert_accessible


def send(page, check=True, **fields):
    for name, value in fields.items():
        page.locator(f"[name={name}]:visible").first.fill(value)
    if check:
        assert_accessible(page)
    with page.expect_navigation():
        page.locator("main form button.primary").first.click()
