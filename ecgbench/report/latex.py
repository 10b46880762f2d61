"""Tables in LaTeX, sized to be legible in a two-column article."""

import re
import textwrap

from ecgbench.report import text
from ecgbench.report.tables import Entry, Grid

# Widths are in digits at \footnotesize, which are about 4.25 pt wide.
COLUMN, PAGE = 52, 108  # a column of 229 pt, and a text width of 469 pt
GAP = 2  # between columns
SMALL = 0.9  # \scriptsize, beside \footnotesize
LETTER = 1.1
MAX_STUB = 30  # longer row labels wrap
MAX_LINES = 48  # in one float

DIGIT = 0.53  # em


def _math(plain: str) -> str:
    """Text with real minus signs and powers of ten."""
    raised = re.sub(r"(?<=[\d\]])e(-?\d+)", r"${\\times}10^{\1}$", text.latex(plain))
    return re.sub(r"(?<![{\w])-(?=\d)", "$-$", raised)


def _aligned(plain: str, font: str, widths: list[float]) -> str:
    """Two boxes that meet at the decimal point, as wide as the column's widest."""
    if not re.fullmatch(r"-?\d[\d.e-]*", plain):
        return _math(plain)
    whole, rest = text.at_point(plain)
    parts = whole, re.sub(r"e(.+)", r"{\\times}10^{\1}", rest)
    return "".join(
        rf"\makebox[{DIGIT * width:.1f}em][{side}]{{${font}{{{part}}}$}}"
        for part, width, side in zip(parts, widths, "rl", strict=True)
        if width
    )


def _column(entries: list[Entry]) -> list[list[str]]:
    """For each entry: our value, its interval, the paper's value and its verdict."""
    numbers = [text.at_point(n) for e in entries for n in (e.ours, e.paper) if n[-1:].isdigit()]
    widths = [max((_width(number[side]) for number in numbers), default=0) for side in (0, 1)]
    return [
        [
            _aligned(entry.ours, r"\mathbf" if entry.is_best else "", widths),
            entry.interval and rf"\scriptsize {_math(text.one_power(entry.interval))}",
            _aligned(entry.paper, r"\mathit", widths),
            entry.verdict and rf"\scriptsize {entry.verdict}",
        ]
        for entry in entries
    ]


def _width(plain: str) -> float:
    return (
        len(plain)
        + 2 * len(re.findall(r"e-?\d", plain))
        - 0.45 * len(re.findall(r"[.,\[\] ]", plain))
    )


def _column_widths(grid: Grid) -> list[float]:
    widths = []
    for i, column in enumerate(grid.columns):
        entries = [entries[i] for _, entries in grid.rows]
        large = [_width(part) for e in entries for part in (e.ours, e.paper)]
        small = [
            SMALL * _width(part)
            for e in entries
            for part in (text.one_power(e.interval), e.verdict)
        ]
        word = max(map(len, column[-1].split() or [""]))
        widths.append(max(*large, *small, LETTER * word, 6) + GAP)
    return widths


def _stack(plain: str, width: float, position: str) -> str:
    lines = textwrap.wrap(plain, max(int(width), 1), break_long_words=False)
    if len(lines) < 2:
        return text.latex(plain)
    body = r"\\".join(map(text.latex, lines))
    side = "l" if position == "t" else "c"
    return rf"\begin{{tabular}}[{position}]{{@{{}}{side}@{{}}}}{body}\end{{tabular}}"


def _header(grid: Grid) -> list[str]:
    widths, lines, stubs = _column_widths(grid), [], len(grid.stubs)
    for level, groups in enumerate(grid.header, 1):
        is_last = level == len(grid.header)
        cells, rules, start = [text.latex(s) if is_last else "" for s in grid.stubs], "", 0
        for heading, span in groups:
            content = _stack(heading, (sum(widths[start : start + span]) - GAP) / LETTER, "b")
            cells.append(rf"\multicolumn{{{span}}}{{c}}{{{content}}}")
            rules += rf"\cmidrule(lr){{{stubs + start + 1}-{stubs + start + span}}}"
            start += span
        lines.append(" & ".join(cells) + r" \\" + (r"\midrule" if is_last else rules))
    return lines


def _rows(grid: Grid) -> list[list[str]]:
    """The lines of each row: ours, then any intervals, the paper's values and their verdicts."""
    rows = []
    columns = [_column([row[i] for _, row in grid.rows]) for i in range(len(grid.columns))]
    for (labels, _), *entries in zip(grid.rows, *columns, strict=True):
        lines = []
        for level, cells in enumerate(zip(*entries, strict=True)):
            if any(cells) or level == 0:  # a part of a wide table may have an empty row
                stubs = [_stack(label, MAX_STUB, "t") if level == 0 else "" for label in labels]
                if level == 2 and stubs:
                    stubs[-1] = r"\quad\textit{paper}"
                lines.append(" & ".join([*stubs, *cells]) + r" \\")
        lines[-1] += r"\addlinespace[3pt]" if len(lines) > 1 else ""
        rows.append(lines)
    return rows


def _tabulars(grid: Grid) -> list[list[str]]:
    """As many as it takes for each to fit a page."""
    bodies: list[list[str]] = [[]]
    for lines in _rows(grid):
        if len(bodies[-1]) + len(lines) > MAX_LINES:
            bodies.append([])
        bodies[-1] += lines
    columns = "l" * len(grid.stubs) + "c" * len(grid.columns)
    opening = [rf"\begin{{tabular}}{{@{{}}{columns}@{{}}}}\toprule", *_header(grid)]
    return [[*opening, *body, r"\bottomrule\end{tabular}\par\smallskip"] for body in bodies]


def _floats(grid: Grid, caption: str, label: str, notes: str) -> list[str]:
    stubs = zip(grid.stubs, *(labels for labels, _ in grid.rows), strict=True)
    left = sum(LETTER * min(max(7, *map(len, texts)), MAX_STUB) + GAP for texts in stubs)
    widths = _column_widths(grid)
    kind = "table" if left + sum(widths) <= COLUMN + GAP else "table*"
    pages: list[list[str]] = [[]]
    for part in grid.split(widths, PAGE - left):
        for tabular in _tabulars(part):
            if pages[-1] and len(pages[-1]) + len(tabular) > MAX_LINES:
                pages.append([])
            pages[-1] += tabular
    lines = []
    for i, body in enumerate(pages):
        heading = rf"\caption{{{text.latex(caption)}}}\label{{{label}}}"
        if i:
            heading = rf"\addtocounter{{table}}{{-1}}\caption{{{text.latex(caption)} (continued)}}"
        lines += [
            rf"\begin{{{kind}}}[tp]\centering",
            heading,
            r"\footnotesize\setlength{\tabcolsep}{4pt}",
            *body,
        ]
        if notes and i == len(pages) - 1:
            lines.append(rf"\raggedright {text.latex(notes)}")
        lines.append(rf"\end{{{kind}}}")
    return lines


def to_latex(name: str, title: str, grids: list[Grid], notes: list[str]) -> str:
    """A float for each grid. `name` is the run's, from which default labels are made."""
    lines = [r"% Needs \usepackage{booktabs}"]
    for i, grid in enumerate(grids):
        label = grid.layout.label or f"tab:{re.sub(r'[^A-Za-z0-9]+', '-', name)}-{i + 1}"
        own = " ".join([grid.footer, *(notes if i == 0 else [])]).strip()
        lines += _floats(grid, grid.layout.title or title, label, own)
    return "\n".join(lines) + "\n"
