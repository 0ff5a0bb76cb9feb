#!/usr/bin/python3
"""Writes docs/reference.md, the index of public names, from the doc comments in the headers.

With --check it writes nothing, and fails if the page is stale. Either way it fails if a public name has
no doc comment. It needs Debian's python3-clang and libglm-dev.
"""

import argparse
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from clang.cindex import AccessSpecifier, Cursor, CursorKind, Diagnostic, Index, TranslationUnit

ROOT = Path(__file__).resolve().parents[2]
HEADERS = ROOT / "include/steer"
PAGE = ROOT / "docs/reference.md"

INTRODUCTION = """\
# Index of names

This page lists every public name, header by header, with the first sentence of its doc comment. Follow a
header's link for the whole comment and the types. All names but the macros are in the namespace `steer`, and
`<steer/steer.hpp>` includes every header outside `debug/`. If you do not know a name yet, start at
[Which do I use?](choosing.md) Only the names that the manual's other pages show are kept from one release to the next.

`docs/tools/reference.py` writes this page from the headers, so edit the comments there and run it again.
"""

# Public headers define these only for their own use.
INTERNAL_MACROS = {"STEER_DEFAULT_ASSERT"}

TYPES = (CursorKind.STRUCT_DECL, CursorKind.CLASS_DECL, CursorKind.CLASS_TEMPLATE, CursorKind.ENUM_DECL,
         CursorKind.UNION_DECL, CursorKind.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION)
FUNCTIONS = (CursorKind.FUNCTION_DECL, CursorKind.FUNCTION_TEMPLATE, CursorKind.CXX_METHOD,
             CursorKind.CONSTRUCTOR, CursorKind.CONVERSION_FUNCTION)
# To libclang 14, concepts and variable templates are "unexposed".
OTHERS = (CursorKind.FIELD_DECL, CursorKind.VAR_DECL, CursorKind.ENUM_CONSTANT_DECL, CursorKind.TYPEDEF_DECL,
          CursorKind.TYPE_ALIAS_DECL, CursorKind.TYPE_ALIAS_TEMPLATE_DECL, CursorKind.UNEXPOSED_DECL)


@dataclass(frozen=True)
class Entry:
    """One declaration. Overloads have the same name, and differ in their parameters."""

    header: str
    line: int
    name: str
    parameters: str
    sentence: str


def first_sentence(comment: str) -> str:
    text = " ".join(re.findall(r"///<? *(.*)", comment))
    # A period ends the sentence unless it is in code, or follows an initial or an abbreviation.
    match = re.match(r"(`[^`]*`|.)*?(?<!\b[A-Z])(?<!\bet al)(?<!\be\.g)(?<!\bi\.e)\.(?= |$)", text)
    return match[0] if match else text


def header_of(cursor: Cursor) -> str:
    """The path of the cursor's header below include/steer, or "" if it is somewhere else."""
    path = Path(cursor.location.file.name if cursor.location.file else "")
    return path.relative_to(HEADERS).as_posix() if path.is_relative_to(HEADERS) else ""


def comment_above(cursor: Cursor) -> str:
    """clang attaches no comments to macros."""
    above = (HEADERS / header_of(cursor)).read_text(encoding="utf-8").splitlines()[:cursor.location.line - 1]
    comment = ""
    while above and above[-1].startswith("///"):
        comment = above.pop() + "\n" + comment
    return comment


def declarations(scope: Cursor, prefix: str) -> Iterator[Entry]:
    """The public names in a namespace or a type, and all within those."""
    for cursor in scope.get_children():
        if cursor.access_specifier in (AccessSpecifier.PRIVATE, AccessSpecifier.PROTECTED):
            continue
        if cursor.kind == CursorKind.FRIEND_DECL:
            # A function that is defined as a friend belongs to the namespace. A friend type is no definition.
            yield from declarations(cursor, "")
        elif cursor.kind == CursorKind.NAMESPACE:
            if cursor.spelling != "detail":
                is_inline = next(cursor.get_tokens()).spelling == "inline"
                yield from declarations(cursor, prefix if is_inline else f"{prefix}{cursor.spelling}::")
        elif cursor.kind in TYPES:
            if cursor.is_definition():
                is_special = cursor.kind == CursorKind.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION
                name = prefix + cursor.spelling
                yield entry(cursor, name, "<...>" if is_special else "")
                yield from declarations(cursor, name + "::")
        elif cursor.kind in FUNCTIONS:
            owner = cursor.semantic_parent
            is_defined_outside = owner.kind in TYPES and owner != scope  # its class has declared it already
            if not is_defined_outside and owner.spelling != "detail" and "deduction guide" not in cursor.spelling:
                names = [child.spelling or "_" for child in cursor.get_children()
                         if child.kind == CursorKind.PARM_DECL]
                name = re.sub(r"(?<=\w)(?<!operator)<.*", "", cursor.spelling)  # a constructor has <V>
                yield entry(cursor, prefix + name, f"({', '.join(names)})")
        elif cursor.kind in OTHERS and cursor.spelling:
            yield entry(cursor, prefix + cursor.spelling, "")


def entry(cursor: Cursor, name: str, parameters: str) -> Entry:
    comment = comment_above(cursor) if cursor.kind == CursorKind.MACRO_DEFINITION else cursor.raw_comment
    return Entry(header_of(cursor), cursor.location.line, name, parameters, first_sentence(comment or ""))


def read_headers() -> list[Entry]:
    headers = sorted(path for path in HEADERS.rglob("*.hpp") if "detail" not in path.relative_to(HEADERS).parts)
    source = "".join(f'#include "{path}"\n' for path in headers)
    unit = Index.create().parse(
        "all.cpp", ["-std=c++20", f"-I{HEADERS.parent}", "-DSTEER_NO_SIMD"], [("all.cpp", source)],
        TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD)
    errors = [str(problem) for problem in unit.diagnostics if problem.severity >= Diagnostic.Error]
    if errors:
        sys.exit("\n".join(errors))

    entries: list[Entry] = []
    for cursor in unit.cursor.get_children():
        if cursor.kind == CursorKind.NAMESPACE and cursor.spelling == "steer":
            entries += declarations(cursor, "")
        elif cursor.kind == CursorKind.MACRO_DEFINITION and cursor.spelling.startswith("STEER_"):
            if HEADERS / header_of(cursor) in headers and cursor.spelling not in INTERNAL_MACROS:
                entries.append(entry(cursor, cursor.spelling, ""))
    entries = [each for each in entries if each.header != "fwd.hpp"]  # it only repeats the others
    return sorted(entries, key=lambda each: (each.header, each.line))


def table_cell(text: str) -> str:
    """Markdown would take | for the cell's end, and outside code < for a tag and * for emphasis."""
    escaped = re.sub(r"(`[^`]*`)|([<*])", lambda match: match[1] or "\\" + match[2], text)
    return escaped.replace("|", "\\|")


def page_of(entries: list[Entry]) -> str:
    by_folder: dict[str, list[Entry]] = {}
    for each in entries:
        by_folder.setdefault(each.header.split("/")[0], []).append(each)

    lines = [INTRODUCTION, " · ".join(f"[{name}](#{name.replace('.', '')})" for name in by_folder)]
    for folder, within in by_folder.items():
        lines += ["", f"## {folder}"]
        for header, names in groupby(within, lambda each: each.header):
            lines += ["", f"### [steer/{header}](../include/steer/{header})", "", "| Name | Summary |", "|---|---|"]
            rows = (f"| {table_cell(f'`{each.name}{each.parameters}`')} | {table_cell(each.sentence)} |"
                    for each in names)
            lines += dict.fromkeys(rows)
    return "\n".join(lines) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only check that the page is up to date")
    only_check = parser.parse_args().check

    entries = read_headers()
    documented = [each for each in entries if each.sentence]
    # An overload may share the comment of another in its header.
    covered = {(each.header, each.name) for each in documented}
    problems = [f"include/steer/{each.header}:{each.line}: {each.name} has no /// comment"
                for each in entries if (each.header, each.name) not in covered]

    page = page_of(documented)
    if not only_check:
        PAGE.write_text(page, encoding="utf-8")
    elif not PAGE.exists() or PAGE.read_text(encoding="utf-8") != page:
        problems.append("docs/reference.md is stale; run docs/tools/reference.py")
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
