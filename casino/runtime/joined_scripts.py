"""Join an ES module and all that it imports into one script, which takes one request to load.

Each module becomes a function that returns its exports, and runs when it is first imported.
Only this project's forms are known: one declaration to an export, and no `await` outside a
function. Most others are refused by their look. The browser tests run the result, for the rest.
"""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

_NAME = r"[\w$]+"
_PATH = r'"(?P<path>\.\.?/[^"]+)"'
_IMPORT = re.compile(
    rf"^import (?:\{{(?P<names>[\w$,\s]*)\}}|\* as (?P<whole>{_NAME})) from {_PATH};", re.MULTILINE
)
_LAZY_IMPORT = re.compile(rf"(?<![\w$.])import\(\s*{_PATH}\s*\)")
_EXPORT = re.compile(
    rf"^export (?=(?:(?:async )?function\*?|class|const) (?P<names>{_NAME}|\[[\w$, ]+\]))",
    re.MULTILINE,
)
# A browser runs imports first wherever they are. Here they run in place, so they must come first.
_TOP = re.compile(r"(?:\s|//.*|/\*(?s:.*?)\*/|import [^;]*;)*")
_UNKNOWN = re.compile(
    r"""^\s*(?:import|export)[\s{*"'].*"""
    r"|^.*(?<![\w$.])import(?:\(|\.meta).*"
    r"|^(?:for |(?:const|let) [^=\n]+= \(?)?await .*",
    re.MULTILINE,
)
_COMMENT = re.compile(r"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)

_START = """\
// The files named below, joined into one. Each is also served by itself, under /static/.
const $sources = new Map();
const $exports = new Map();
function $import(path) {
  if (!$exports.has(path)) $exports.set(path, $sources.get(path)());
  return $exports.get(path);
}
const $importLazily = (path) => Promise.resolve(path).then($import);
"""


class CannotJoin(ValueError):
    def __init__(self, path: str, reason: str) -> None:
        super().__init__(f"{path} cannot be joined: {reason}")


@dataclass(frozen=True)
class _Module:
    path: str
    body: str
    exports: list[str]
    imports: dict[str, list[str]]  # the names that it takes from each path
    lazy_imports: list[str]

    @property
    def as_a_function(self) -> str:
        body = f"{self.body}\nreturn {{ {', '.join(self.exports)} }};"
        return f'$sources.set("{self.path}", () => {{\n{body}\n}});\n'


def join(entry: str, read: Callable[[str], str]) -> str:
    """Give the script that runs as the module `entry` would. Paths have forward slashes."""
    modules = {entry: _parse(entry, read(entry))}
    found = [modules[entry]]
    for module in found:
        for path in [*module.imports, *module.lazy_imports]:
            if path in modules:
                continue
            try:
                modules[path] = _parse(path, read(path))
            except FileNotFoundError:
                raise CannotJoin(module.path, f"there is no {path}.") from None
            found.append(modules[path])
    _check_imports(modules)
    functions = (modules[path].as_a_function for path in sorted(modules))
    return "\n".join([_START, *functions, f'$import("{entry}");\n'])


def without_comments(source: str) -> str:
    """Drop the comments that have lines to themselves. No string may have such a line."""
    return _COMMENT.sub("", source)


def _parse(path: str, source: str) -> _Module:
    imports: dict[str, list[str]] = {}
    lazy_imports: list[str] = []
    exports: list[str] = []

    def target(found: re.Match[str]) -> str:
        return posixpath.normpath(f"{path}/../{found['path']}")

    def rewrite_import(found: re.Match[str]) -> str:
        names = [each.split() for each in (found["names"] or "").split(",") if each.strip()]
        imports.setdefault(target(found), []).extend(words[0] for words in names)
        pattern = ", ".join(" ".join(words).replace(" as ", ": ") for words in names)
        binding = found["whole"] or f"{{ {pattern} }}"
        return f'const {binding} = $import("{target(found)}");'

    def rewrite_lazy_import(found: re.Match[str]) -> str:
        lazy_imports.append(target(found))
        return f'$importLazily("{target(found)}")'

    def remove_export(found: re.Match[str]) -> str:
        exports.extend(re.findall(_NAME, found["names"]))
        return ""

    body = _TOP.sub(lambda top: _IMPORT.sub(rewrite_import, top[0]), source, count=1)
    body = _EXPORT.sub(remove_export, _LAZY_IMPORT.sub(rewrite_lazy_import, body))
    if unknown := _UNKNOWN.search(body):
        raise CannotJoin(
            path, f"this form is not known, or not in this place: {unknown[0].strip()}"
        )
    return _Module(path, body, exports, imports, lazy_imports)


def _check_imports(modules: dict[str, _Module]) -> None:
    """Refuse a name that is not exported, and modules that import each other in a circle."""
    for module in modules.values():
        for path, names in module.imports.items():
            if missing := [name for name in names if name not in modules[path].exports]:
                raise CannotJoin(module.path, f"{path} does not export {missing[0]}.")
    try:
        TopologicalSorter({path: module.imports for path, module in modules.items()}).prepare()
    except CycleError as error:
        circle = error.args[1][::-1]
        raise CannotJoin(circle[0], f"it imports itself, by {' > '.join(circle)}.") from None
