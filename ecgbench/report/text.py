"""Words for readers, and users' text kept as text in each output format."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextvars import ContextVar
from typing import Any

Labels = Mapping[str, str]  # what readers see in place of an axis or its value
FIGURE_LABELS = ContextVar[Labels]("labels")  # those of the run being drawn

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
    **{char: rf"$_{digit}$" for digit, char in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{char: rf"$^{sign}$" for sign, char in zip("0456789+-", "⁰⁴⁵⁶⁷⁸⁹⁺⁻", strict=True)},
    "−": "-",
    "✓": r"$\surd$",
    "✗": r"$\times$",
    "×": r"$\times$",
}


def predicate(verdict: str, count: int) -> str:
    if verdict == "holds":
        return "holds" if count == 1 else "hold"
    return f"{'is' if count == 1 else 'are'} {verdict}"


def listed(items: Sequence[str], most: int | None = None) -> str:
    """Join items as "a, b and c", or with `most` 2, as "a, b and 5 more"."""
    if most is not None and len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def tally(verdicts: Iterable[str], order: Sequence[str]) -> str:
    """Count verdicts in words, as in "2 hold and 1 is reversed"."""
    counts = Counter(verdicts)
    return listed([f"{counts[v]} {predicate(v, counts[v])}" for v in order if counts[v]]) or "none"


def plural(noun: str) -> str:
    return "people" if noun == "person" else noun if noun.endswith("s") else f"{noun}s"


def upper_first(words: str) -> str:
    return words[:1].upper() + words[1:]


def quantity(title: str) -> tuple[str, str]:
    """Split a title such as "Error (mV)" into a noun for a sentence, and a unit: "error", " mV"."""
    noun, unit = re.findall(r"^(.*?)(?: \(([^()]*)\))?$", title, re.DOTALL)[0]
    is_word = re.match(r"[A-Z][a-z-]+\b", noun)  # and no abbreviation
    return noun[0].lower() + noun[1:] if is_word else noun, unit and f" {unit}"


def amount(size: str, unit: str) -> str:
    """Write a difference with its unit. One between percentages is in points."""
    return size + (unit if unit != " %" else " point" if size == "1" else " points")


def place(values: Mapping[str, Any], labels: Labels) -> str:
    """Name values of axes, as in "UKF, Doppler, k 5000". A number gets its axis in front."""
    return ", ".join(
        labels.get(value, value)
        if isinstance(value, str) and (axis == "method" or not re.fullmatch(r"[-\d.]+", value))
        else f"{labels.get(axis, axis)} {label(value)}"
        for axis, value in values.items()
    )


def label(value: Any) -> str:
    """Spell an axis value the same whether it is 20, 20.0 or '20'."""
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


def in_figure(text: Any) -> str:
    """Return a name as a figure shows it: its entry in `labels`, kept from becoming markup."""
    # Matplotlib reads $...$ as mathematics, and hides a label that starts with _.
    shown = FIGURE_LABELS.get({}).get(label(text), label(text))
    return re.sub(r"^_", " _", printable(shown).replace("$", r"\$"))
