"""Two rules of docs/architecture.md that the order of imports cannot hold."""

import ast
import re

from tests.support.site import ROOT

SOURCES = [
    path
    for package in ("accounts", "casino", "core", "games")
    for path in sorted((ROOT / package).rglob("*.py"))
    if "migrations" not in path.parts
]
VIEWS = {"views", "api", "backoffice", "forms"}
WRITES = {"save", "delete", "get_or_create", "update_or_create", "bulk_create", "atomic"}


def nodes(paths):
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            yield f"{path.relative_to(ROOT)}:{getattr(node, 'lineno', 0)}", node


def is_a_write(node):
    if not isinstance(node, ast.Attribute):
        return False
    target = ast.unparse(node.value)
    if node.attr in ("update", "create"):
        return bool(re.search(r"\.objects|\.filter\(|_set$", target))
    return node.attr in WRITES and target not in ("form", "super()")


def moves_money(node):
    match node:
        case ast.Attribute(attr="balance_cents", ctx=ast.Store()):
            return True
        case ast.Call(func=function, keywords=keywords):
            called = ast.unparse(function)
            if called.endswith((".update", ".create")):
                return "balance_cents" in {each.arg for each in keywords} or "Transfer" in called
            return called in ("Transfer", "Transfer.objects.bulk_create") or (
                called.endswith("insert") and "Transfer" in ast.unparse(node)
            )
    return False


def test_no_view_or_form_writes_to_the_database_itself():
    views = [path for path in SOURCES if VIEWS & {*path.relative_to(ROOT).with_suffix("").parts}]
    views.remove(ROOT / "casino/backoffice/roles.py")  # which runs after a migration
    assert len(views) > 20
    assert [place for place, node in nodes(views) if is_a_write(node)] == []


def test_only_the_ledger_moves_money():
    movers = {place.partition(":")[0] for place, node in nodes(SOURCES) if moves_money(node)}
    assert movers == {"accounts/ledger.py"}
