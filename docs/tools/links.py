#!/usr/bin/python3
"""Checks that each relative link and picture in the pages at the root and in docs/ names a file and a heading."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote

ROOT = Path(__file__).resolve().parents[2]


def prose(page: Path) -> Iterator[tuple[int, str]]:
    """The numbered lines that are outside fenced code."""
    in_code = False
    for number, line in enumerate(page.read_text(encoding="utf-8").splitlines(), start=1):
        if line.lstrip().startswith("```"):
            in_code = not in_code
        elif not in_code:
            yield number, line


@cache
def anchors(page: Path) -> set[str]:
    """The anchors that GitHub gives the page's headings. It numbers those that repeat."""
    counts: Counter[str] = Counter()
    for _, line in prose(page):
        if heading := re.match(r"#+ +(.*)", line):
            text = re.sub(r"\]\([^)]*\)", "", heading[1])
            counts[re.sub(r"[^\w -]", "", text.strip().lower()).replace(" ", "-")] += 1
    return {f"{name}-{i}" if i else name for name, count in counts.items() for i in range(count)}


def broken_links(page: Path) -> Iterator[str]:
    for number, line in prose(page):
        for link in re.findall(r"\]\(([^)\s]+)", re.sub(r"`[^`]*`", "", line)):
            if re.match(r"[a-z]+:", link):
                continue
            name, _, anchor = unquote(link).partition("#")
            target = page.parent / name if name else page
            where = f"{page.relative_to(ROOT)}:{number}: {link}"
            if not target.exists():
                yield f"{where}: there is no such file"
            elif anchor and target.suffix == ".md" and anchor not in anchors(target):
                yield f"{where}: there is no such heading"


def main() -> int:
    pages = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
    problems = [problem for page in pages for problem in broken_links(page)]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
