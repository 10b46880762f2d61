"""Numbers as text, and users' text kept as text in each output format."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextvars import ContextVar
from decimal import Decimal
from typing import Any

Labels = Mapping[str, str]  # what readers see in place of an axis or its value
FIGURE_LABELS = ContextVar[Labels]("labels")  # those of the run being drawn

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

# pdfLaTeX stops at these when they are typed as they are.
_SYMBOLS = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ≤≥≠≈∞"
_SYMBOL_NAMES = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho
sigma tau upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega
leq geq neq approx infty"""
_LATEX = {
    **{char: rf"\{char}" for char in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': r"\texttt{\char34}",
    "[": "{[}",
    "*": "{*}",
    **{char: rf"$\{name}$" for char, name in zip(_SYMBOLS, _SYMBOL_NAMES.split(), strict=True)},
    "−": "-",
}


def number(
    value: float,
    digits: int | None = None,
    decimals: int | None = None,
    infinite: str | None = None,
) -> str:
    """Such as 98.86 or 4.55e-12: with `digits` significant ones, or with `decimals` places.

    By default there are three or four digits, and a whole number has no point.
    """
    if not math.isfinite(value):
        return "n/a" if math.isnan(value) else ("-" if value < 0 else "") + (infinite or "diverged")
    if decimals is not None:
        return f"{value:.{decimals}f}"
    if value == 0 or (digits is None and value % 1 == 0 and abs(value) < 1e6):
        return f"{value + 0:.0f}"
    digits = digits or (4 if 1 <= abs(value) < 1e6 else 3)
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    if -3 < int(exponent) < 6:
        return f"{value:.{max(digits - 1 - int(exponent), 0)}f}"
    return f"{mantissa}e{int(exponent)}"


def as_printed(value: float) -> str:
    """A paper's value, with the digits that it has."""
    return re.sub(r"e\+?(-?)0*", r"e\1", f"{value:.6g}")


def at_point(plain: str) -> tuple[str, str]:
    """A number's whole part, and the rest. Anything else is all whole."""
    match = re.fullmatch(r"(-?\d+)([.e][\d.e-]*)", plain)
    return (match[1], match[2]) if match else (plain, "")


def one_power(interval: str) -> str:
    """[8.4e-12, 1.47e-11] as [8.4, 14.7]e-12, which is narrower."""
    match = re.fullmatch(r"\[(\S+)e(-?\d+), (\S+)e(-?\d+)\]", interval)
    if not match or not 0 <= (shift := int(match[4]) - int(match[2])) <= 2:
        return interval
    return f"[{match[1]}, {Decimal(match[3]).scaleb(shift):f}]e{match[2]}"


def powers(plain: str) -> str:
    """With real powers of ten: 4.55×10⁻¹²."""
    pattern = r"(?<![\w.])(\d[\d.]*)e(-?\d+)\b|(\])e(-?\d+)\b"
    return re.sub(pattern, lambda m: f"{m[1] or m[3]}×10{(m[2] or m[4]).translate(_RAISED)}", plain)


def predicate(verdict: str, count: int) -> str:
    if verdict == "holds":
        return "holds" if count == 1 else "hold"
    word = {"better": "bettered", "worse": "not reached"}.get(verdict, verdict)
    return f"{'is' if count == 1 else 'are'} {word}"


def tally(verdicts: Iterable[str], order: Sequence[str]) -> str:
    """Such as "2 hold and 1 is reversed"."""
    counts = Counter(verdicts)
    *others, last = [f"{counts[v]} {predicate(v, counts[v])}" for v in order if counts[v]] or [
        "none"
    ]
    return " and ".join(filter(None, [", ".join(others), last]))


def place(values: Mapping[str, Any], labels: Labels) -> str:
    """Values of axes for a reader, such as "UKF, Doppler, k 5000". A number needs its axis."""
    return ", ".join(
        labels.get(value, value)
        if isinstance(value, str) and (axis == "method" or not re.fullmatch(r"[-\d.]+", value))
        else f"{labels.get(axis, axis)} {label(value)}"
        for axis, value in values.items()
    )


def label(value: Any) -> str:
    """An axis value, spelt the same whether it is 20, 20.0 or '20'."""
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.12g}"
    return "" if value is None else str(value)


def printable(text: str) -> str:
    """Replace control characters, which a terminal would obey."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)


def markdown(text: str) -> str:
    text = " ".join(printable(text).split())
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    text = re.sub(r"([\\`*_\[\]|$~#])", r"\\\1", text)
    return re.sub(r"^(\d*)((?<=\d)[.)] |(?<!\d)[-+] |---)", r"\1\\\2", text)  # or it opens a list


def latex(text: str) -> str:
    escaped = "".join(_LATEX.get(char, char) for char in " ".join(printable(text).split()))
    return re.sub(r"([-',])(?=\1)", r"\1{}", escaped)  # no ligatures


def plot(text: Any) -> str:
    """A name in a figure. Matplotlib reads $...$ as mathematics, and hides what starts with _."""
    shown = FIGURE_LABELS.get({}).get(label(text), label(text))
    return re.sub(r"^_", " _", printable(shown).replace("$", r"\$"))
