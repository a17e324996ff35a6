"""The docs' links lead somewhere, and every page can be reached from the README."""

import re

import pytest

from tests.support.site import ROOT

README = ROOT / "README.md"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def prose(doc):
    return re.sub(r"```.*?```", "", doc.read_text(encoding="utf-8"), flags=re.DOTALL)


def relative_links(doc):
    links = re.findall(r'(?:\]\(|src=")([^)"\s]+)', prose(doc))
    return [link for link in links if "://" not in link]


def anchors(doc):
    """Name each heading as GitHub does."""
    headings = re.findall(r"^#+ (.*)", prose(doc), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(link, doc):
    path, _, anchor = link.partition("#")
    target = doc.parent / path if path else doc
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("doc", PAGES, ids=lambda doc: doc.name)
def test_every_relative_link_leads_to_a_file_and_its_heading(doc):
    assert [link for link in relative_links(doc) if not leads_somewhere(link, doc)] == []


def test_the_readme_links_to_every_page():
    linked = {ROOT / link.partition("#")[0] for link in relative_links(README)}
    assert set(PAGES) - linked - {README} == set()
