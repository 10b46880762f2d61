"""MATLAB files: PhysioNet's export with its .info file, or plain arrays and a rate."""

import re
import struct
from pathlib import Path

import numpy as np
import scipy.io

from ecgbench.io.compression import check_streams
from ecgbench.io.leads import MAX_LEADS
from ecgbench.io.loaded import Channel
from ecgbench.io.recording import DamagedFileError

HEADER_BYTES = 128  # of versions 5 to 7; the last two give the byte order
COMPRESSED = 15  # the type of an element that is a zlib stream
MISSING = -32768  # stands for no sample in PhysioNet's export
MIN_SAMPLES = 100  # a shorter array is a setting, or a list of beats
_RATE = r"fs|sr|srate|sfreq|freq|(sampl(e|ing))_?(rate|freq(uency)?)"
_TIME = r"t|tm|times?"


def _check_compressed(path: Path) -> None:
    content = path.read_bytes()
    order = "<" if content[HEADER_BYTES - 2 : HEADER_BYTES] == b"IM" else ">"
    tag = struct.Struct(f"{order}II")
    streams, place = [], HEADER_BYTES
    while place + tag.size <= len(content):
        kind, size = tag.unpack_from(content, place)
        place += tag.size + size
        if kind == COMPRESSED:
            streams.append(content[place - size : place])
    check_streams(streams)


def _arrays(path: Path) -> dict[str, np.ndarray]:
    """The real arrays of up to two dimensions, each as (leads, samples)."""
    version, _ = scipy.io.matlab.matfile_version(str(path))
    if version == 2:
        raise DamagedFileError(f"{path} is a MATLAB 7.3 file; save it with -v7")
    if version == 1:
        _check_compressed(path)
    names = [
        name
        for name, shape, kind in scipy.io.whosmat(str(path))
        if re.fullmatch(r"double|single|u?int\d+", kind) and len(shape) == 2
    ]
    variables = scipy.io.loadmat(str(path), variable_names=names)
    arrays = {name: variables[name] for name in names if np.isrealobj(variables[name])}
    return {name: a.T if len(a) > a.shape[1] else a for name, a in arrays.items()}


def _physionet(stored: np.ndarray, info: Path) -> list[Channel]:
    text = info.read_text("utf-8", "replace")
    rate = re.search(r"Sampling frequency: *([\d.]+)", text)
    rows = re.findall(r"(?m)^\d+\t(.*?)\t(\S+)\t(\S+)\t(\S+)", text)
    if not rate or len(rows) != len(stored):
        raise DamagedFileError(f"{info} does not give a rate and {len(stored)} signals")
    channels = []
    for (name, gain, base, unit), counts in zip(rows, stored, strict=True):
        values = (np.where(counts == MISSING, np.nan, counts) - float(base)) / float(gain)
        channels.append(Channel(name, float(rate[1]), unit, values))
    return channels


def load(path: Path) -> list[Channel]:
    """Each row or column of the long arrays. A variable such as `fs` or `time` gives the rate."""
    arrays = _arrays(path)
    if "val" in arrays and (info := path.with_suffix(".info")).is_file():
        return _physionet(arrays["val"], info)
    stated, measured, signals = None, None, {}
    for name, array in arrays.items():
        if array.size == 1 and re.fullmatch(_RATE, name.lower()):
            stated = float(array.item())
        elif array.shape[1] < MIN_SAMPLES or len(array) > MAX_LEADS:
            continue
        elif re.fullmatch(_TIME, name.lower()):
            measured = round((array.shape[1] - 1) / float(array[0, -1] - array[0, 0]), 3)
        else:
            signals[name] = array
    return [
        Channel(f"{name} {row}" if len(array) > 1 else name, stated or measured, None, values)
        for name, array in signals.items()
        for row, values in enumerate(array)
    ]
