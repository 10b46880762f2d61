"""DICOM waveforms, as resting ECG carts save them."""

import re
from pathlib import Path

import pydicom

from ecgbench.io.leads import COUNTS
from ecgbench.io.loaded import Channel
from ecgbench.io.recording import DamagedFileError

# The standard leads by their number in SCP-ECG and ISO 11073, which no language changes.
LEAD_NUMBERS = {
    1: "I",
    2: "II",
    **{2 + chest: f"V{chest}" for chest in range(1, 7)},
    61: "III",
    62: "aVR",
    63: "aVL",
    64: "aVF",
}


def _label(definition: pydicom.Dataset) -> str:
    source = definition.ChannelSourceSequence[0]
    code = re.fullmatch(r"(?:5\.6\.3-9-|2:)(\d+)", source.get("CodeValue", ""))
    return LEAD_NUMBERS.get(int(code[1]) if code else 0, source.get("CodeMeaning", ""))


def _unit(definition: pydicom.Dataset) -> str:
    units = definition.get("ChannelSensitivityUnitsSequence")
    return units[0].CodeValue if units else COUNTS


def load(path: Path) -> list[Channel]:
    """The leads of the longest waveform: the rhythm, and not the median beat."""
    syntax = pydicom.filereader.read_file_meta_info(path).get("TransferSyntaxUID")
    if syntax == pydicom.uid.DeflatedExplicitVRLittleEndian:  # pydicom expands it without limit
        raise DamagedFileError(f"{path} is deflated DICOM; save it uncompressed")
    dataset = pydicom.dcmread(path, stop_before_pixels=True)
    if not (groups := dataset.get("WaveformSequence")):
        raise DamagedFileError(f"{path} holds no waveform; it may be a picture of an ECG")
    seconds = [group.NumberOfWaveformSamples / group.SamplingFrequency for group in groups]
    longest = seconds.index(max(seconds))
    group = groups[longest]
    return [
        Channel(_label(definition), float(group.SamplingFrequency), _unit(definition), values)
        for definition, values in zip(
            group.ChannelDefinitionSequence, dataset.waveform_array(longest).T, strict=True
        )
    ]
