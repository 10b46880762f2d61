"""Numbers as text, and users' text kept as text in each output format."""

import math
import re
from typing import Any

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
    "[": "{[}",
    "*": "{*}",
    **{char: rf"$\{name}$" for char, name in zip(_SYMBOLS, _SYMBOL_NAMES.split(), strict=True)},
    "−": "-",
}


def number(value: float) -> str:
    """Three or four significant digits, as short as they can be written."""
    if not math.isfinite(value):
        return "n/a" if math.isnan(value) else "diverged"
    if value == 0 or 1e-2 <= abs(value) < 1e6:
        return f"{value:.0f}" if abs(value) >= 1000 else f"{value:.{3 + (abs(value) >= 1)}g}"
    return re.sub(r"e\+?(-?)0*", r"e\1", f"{value:.2e}")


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
    return re.sub(r"([\\`*_\[\]|$~#])", r"\\\1", text)


def latex(text: str) -> str:
    return "".join(_LATEX.get(char, char) for char in " ".join(printable(text).split()))


def plot(text: Any) -> str:
    """Matplotlib reads $...$ as mathematics, and hides legend entries that start with _."""
    return re.sub(r"^_", " _", printable(label(text)).replace("$", r"\$"))
