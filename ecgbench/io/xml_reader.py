"""Resting ECGs in XML: HL7 annotated ECG, and GE MUSE."""

import base64
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

import numpy as np
from defusedxml import DefusedXmlException, ElementTree

from ecgbench.io.leads import MILLIVOLTS, SECONDS, voltage_unit
from ecgbench.io.loaded import Channel
from ecgbench.io.recording import DamagedFileError

MAX_BYTES = 100_000_000  # the whole tree is held in memory


def _millivolts(quantity: Element) -> float:
    return float(quantity.attrib["value"]) * MILLIVOLTS[voltage_unit(quantity.get("unit")) or ""]


def _hl7(root: Element) -> Iterator[Channel]:
    """The first series. Representative beats are derived series, which lie deeper."""
    series = root.findall("{*}component/{*}series")[0]
    for sequences in series.iterfind("{*}component/{*}sequenceSet"):
        step = sequences.findall(".//{*}increment")[0]
        fs = round(1 / (float(step.attrib["value"]) * SECONDS[step.get("unit", "s")]), 6)
        for sequence in sequences.iterfind("{*}component/{*}sequence"):
            if digits := sequence.findtext("{*}value/{*}digits"):
                (origin,), (scale,), (code,) = (
                    sequence.findall(place)
                    for place in ("{*}value/{*}origin", "{*}value/{*}scale", "{*}code")
                )
                values = np.fromstring(digits, sep=" ") * _millivolts(scale)
                if float(origin.get("value", 0)):
                    values += _millivolts(origin)
                yield Channel(code.attrib["code"].removeprefix("MDC_ECG_LEAD_"), fs, "mV", values)


def _muse(root: Element) -> Iterator[Channel]:
    """The rhythm strips. The other waveform is the median beat."""
    for waveform in root.iterfind("Waveform"):
        if waveform.findtext("WaveformType", "").strip().lower() != "rhythm":
            continue
        exponent = int(waveform.findtext("SampleExponent", "0"))
        fs = float(waveform.findtext("SampleBase", "")) * 10**exponent
        for lead in waveform.iterfind("LeadData"):
            stored = base64.b64decode(lead.findtext("WaveFormData", ""))
            counts = np.frombuffer(stored, f"<i{int(lead.findtext('LeadSampleSize', '2'))}")
            gain = float(lead.findtext("LeadAmplitudeUnitsPerBit", "").replace(",", "."))
            unit = lead.findtext("LeadAmplitudeUnits", "uV")
            yield Channel(lead.findtext("LeadID", ""), fs, unit, gain * counts)


_LAYOUTS = {"AnnotatedECG": _hl7, "RestingECG": _muse}


def load(path: Path) -> list[Channel]:
    """The leads of either layout, which the root element names."""
    if path.stat().st_size > MAX_BYTES:
        raise DamagedFileError(f"{path}: an XML file may be {MAX_BYTES:,} bytes at most")
    try:
        root = ElementTree.parse(path).getroot()
    except DefusedXmlException:
        raise DamagedFileError(f"{path} defines XML entities, which are not expanded") from None
    except ParseError as error:
        raise DamagedFileError(f"{path} is not well-formed XML: {error}") from None
    if not (layout := _LAYOUTS.get(root.tag.rpartition("}")[2])):
        raise DamagedFileError(f"{path} is XML, but neither HL7 aECG nor GE MUSE")
    return list(layout(root))
