"""ECG processing. Signals are 1-D, in mV, at 100 to 2,000 Hz, with NaN for gaps."""

from importlib import import_module
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ecgbench.ecg.beats.classification import classify_beats as classify_beats
    from ecgbench.ecg.biometrics.identifier import Identifier as Identifier
    from ecgbench.ecg.delineation.methods import delineate as delineate
    from ecgbench.ecg.denoising.methods import denoise as denoise
    from ecgbench.ecg.detection.methods import detect_beats as detect_beats
    from ecgbench.ecg.pipeline.analysis import Analysis as Analysis
    from ecgbench.ecg.pipeline.analysis import analyze as analyze
    from ecgbench.ecg.pipeline.intervals import IntervalAnalysis as IntervalAnalysis
    from ecgbench.ecg.pipeline.intervals import analyze_intervals as analyze_intervals
    from ecgbench.ecg.rhythm.atrial import detect_af as detect_af
    from ecgbench.ecg.twelve_lead.diagnosis import diagnose as diagnose
    from ecgbench.ecg.twelve_lead.diagnosis import statements as statements
    from ecgbench.ecg.variability.measures import hrv as hrv

# Each is imported on first use, because SciPy, numba and scikit-learn take seconds to load.
_PLACES = {
    "Analysis": "ecgbench.ecg.pipeline.analysis:Analysis",
    "Identifier": "ecgbench.ecg.biometrics.identifier:Identifier",
    "IntervalAnalysis": "ecgbench.ecg.pipeline.intervals:IntervalAnalysis",
    "analyze": "ecgbench.ecg.pipeline.analysis:analyze",
    "analyze_intervals": "ecgbench.ecg.pipeline.intervals:analyze_intervals",
    "classify_beats": "ecgbench.ecg.beats.classification:classify_beats",
    "delineate": "ecgbench.ecg.delineation.methods:delineate",
    "denoise": "ecgbench.ecg.denoising.methods:denoise",
    "detect_af": "ecgbench.ecg.rhythm.atrial:detect_af",
    "detect_beats": "ecgbench.ecg.detection.methods:detect_beats",
    "diagnose": "ecgbench.ecg.twelve_lead.diagnosis:diagnose",
    "hrv": "ecgbench.ecg.variability.measures:hrv",
    "statements": "ecgbench.ecg.twelve_lead.diagnosis:statements",
}
__all__ = list(_PLACES)


def __getattr__(name: str) -> Any:
    if name in _PLACES:
        return resolve_name(_PLACES[name])
    if name.isidentifier() and find_spec(f"{__name__}.{name}"):  # such as `ecg.quality`
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module 'ecgbench.ecg' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
