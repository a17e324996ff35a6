"""A library's private parts are reached from one module, so an upgrade has one place to check."""

import ast
import re
from importlib import import_module

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from tests.support.site import ROOT

PACKAGES = {path.parent.name for path in ROOT.glob("*/__init__.py")} - {"tests"}
# The name of the one module that may reach into each library.
MODULE_FOR = {
    "celery": "celery_internals",
    "kombu": "celery_internals",
    "Django": "django_internals",
    "django-allauth": "allauth_internals",
    "djangorestframework": "authentication",
    "uvicorn": "web_server",
}
PRIVATE_MODULE = re.compile(
    r"\.(internal\b|_(?!_))|^(celery\.beat|dotenv\.parser|kombu|uvicorn\.(protocols|supervisors))"
)
# What libraries store for themselves.
PRIVATE_STORAGE = re.compile("kombu_message|allauth:rl")
# Django and Python document these, or write them in migrations, in spite of the underscore.
DOCUMENTED = {
    *("_base_manager", "_default_manager", "_meta", "_state", "_connector", "_negated"),
    *("_asdict", "_field_defaults", "_fields", "_make", "_replace", "_exit"),
}


def looks_private(name):
    return name.startswith("_") and not name.endswith("_") and name not in DOCUMENTED


def is_on_self(attribute):
    return getattr(attribute.value, "id", "") in ("self", "cls")


def defined_in(tree):
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.Name(name, ast.Store()):
                yield name
            case ast.Attribute(attr=name, ctx=ast.Store()) if is_on_self(node):
                yield name


def private_uses(source):
    """Yield the private imports, attributes, keywords and stores that some source code uses."""
    tree = ast.parse(source)
    own = set(defined_in(tree))
    for node in ast.walk(tree):
        match node:
            case ast.Import(names) | ast.ImportFrom(names=names):
                for alias in names:
                    path = ".".join(filter(None, (getattr(node, "module", ""), alias.name)))
                    if path.split(".")[0] not in PACKAGES and PRIVATE_MODULE.search(path):
                        yield path
            case ast.Attribute(attr=name) | ast.keyword(str(name)):
                if looks_private(name) and name not in own:
                    yield name
    yield from PRIVATE_STORAGE.findall(source)


def private_overrides(cls, names):
    theirs = [base for base in cls.__mro__[1:] if base.__module__.split(".")[0] not in PACKAGES]
    return [name for name in names if any(name in vars(base) for base in theirs)]


def reached_from(path):
    source = path.read_text()
    yield from private_uses(source)
    for node in ast.parse(source).body:
        is_a_subclass = isinstance(node, ast.ClassDef) and node.bases
        if is_a_subclass and (names := set(filter(looks_private, defined_in(node)))):
            module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
            yield from private_overrides(getattr(module, node.name), names)


def test_only_its_one_module_reaches_into_a_library():
    paths = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    reached = {path: sorted(set(reached_from(path))) for path in paths}
    allowed = set(MODULE_FOR.values())
    strays = {path: names for path, names in reached.items() if names and path.stem not in allowed}
    assert strays == {}
    assert sorted(path.stem for path in paths if reached[path]) == sorted(allowed)


@pytest.mark.parametrize(
    "source",
    [
        "from allauth.core.internal import ratelimit",
        "from allauth.account.views._login import LoginView",
        "from django.utils.regex_helper import _lazy_re_compile",
        "import kombu",
        "request._request",
        "request._current_scheme_host = url",
        "self._get_email_address(request)",
        "QuerySet(_hints={})",
        "execute('DELETE FROM kombu_message')",
    ],
)
def test_each_way_of_reaching_in_is_noticed(source):
    assert list(private_uses(source))


@pytest.mark.parametrize("library", MODULE_FOR)
def test_such_a_library_is_pinned_to_its_minor_version(library):
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    needs = [Requirement(line) for line in lines if line[:1].isalpha()]
    (allowed,) = (need.specifier for need in needs if need.name == library)
    lowest = min(Version(each.version) for each in allowed)
    assert f"{lowest.major}.{lowest.minor + 1}" not in allowed
