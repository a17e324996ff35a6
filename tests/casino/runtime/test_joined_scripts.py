"""A joined script does what its modules would, or is refused."""

import re

import pytest

from casino.runtime.joined_scripts import CannotJoin, join, without_comments
from tests.support.site import ROOT

COMMON = """/** A comment may come first. */
self.log = ["common runs"];
export const [ONE, TWO] = [1, 2];
export const counter = { count: 0 };
export function add() { counter.count++; }
export async function later() {}
export class Card {}
"""
LAZY = """import * as common from "../common.js";
log.push("lazy runs");
export const describe = () => `${common.counter.count} ${Object.keys(common).sort()}`;
"""
MAIN = """// So may this one.
import {
  add as increase,
  TWO,
} from "../common.js";
increase();
self.done = import("./lazy.js").then(({ describe }) => [...log, describe()]);
log.push(`main ends with ${TWO}`);
"""


@pytest.mark.slow
def test_each_module_runs_once_and_a_lazy_one_only_when_asked_for(page):
    files = {"js/game/main.js": MAIN, "js/game/lazy.js": LAZY, "js/common.js": COMMON}
    page.add_script_tag(content=join("js/game/main.js", files.__getitem__), type="module")
    assert page.wait_for_function("self.done", timeout=5000).json_value() == [
        *("common runs", "main ends with 2", "lazy runs"),
        "1 Card,ONE,TWO,add,counter,later",
    ]


def test_only_comments_on_lines_of_their_own_are_dropped():
    code = '/* first */ start("http://a/*");\nend(); // why\n'
    assert without_comments(f"/**\n * A * B.\n */\n{code}  // Next.\n  /** Last. */\n") == code


def test_no_script_has_a_string_with_a_line_that_would_be_dropped():
    """Only a template literal can span lines."""
    for path in (ROOT / "static/js").rglob("*.js"):
        is_in_a_literal = False
        for line in path.read_text().splitlines():
            looks_like_a_comment = line.lstrip().startswith(("//", "/*", "*"))
            assert not (is_in_a_literal and looks_like_a_comment), f"{path}: {line}"
            is_in_a_literal ^= not looks_like_a_comment and line.count("`") % 2 == 1
        assert not is_in_a_literal, path


@pytest.mark.parametrize(
    "line",
    [
        'import card from "./b.js";',
        'import "./b.js";',
        'import { b } from "a-package";',
        'start();\nimport { b } from "./b.js";',
        "const module = import(name);",
        "const here = import.meta.url;",
        "export default 1;",
        "export let changes = 1;",
        "export const { a } = b;",
        'export { b } from "./b.js";',
        "await start();",
        "export const a = await start();",
    ],
)
def test_an_unknown_form_is_refused_with_its_file(line):
    files = {"main.js": 'import {} from "./a.js";', "a.js": line, "b.js": "export const b = 1;"}
    with pytest.raises(CannotJoin, match=rf"^a\.js .*{re.escape(line[-12:])}$"):
        join("main.js", files.__getitem__)


@pytest.mark.parametrize(
    ("imported", "reason"),
    [
        ("const a = 1;", "a.js does not export a"),
        ('import {} from "./main.js";\nexport const a = 1;', "main.js > a.js > main.js"),
    ],
)
def test_an_import_that_could_not_be_met_is_refused(imported, reason):
    files = {"main.js": 'import { a } from "./a.js";', "a.js": imported}
    with pytest.raises(CannotJoin, match=reason):
        join("main.js", files.__getitem__)
