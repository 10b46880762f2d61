"""A recording in any format: its leads, and any stretch of their samples."""

from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from ecgbench.errors import InputError
from ecgbench.io.formats import format_of, header_name
from ecgbench.io.leads import (
    COUNTS,
    MILLIVOLTS,
    Lead,
    Signal,
    choose_lead,
    stated_unit,
    voltage_unit,
)

RATE_TOLERANCE = 0.01  # relative; a stated rate this near the file's own does not contradict it
OPENING_SAMPLES = 60_000  # several beats at the highest rate, and minutes at the usual ones


class DamagedFileError(InputError):
    """A file of a recording is missing, cut short or malformed."""


class Options(NamedTuple):
    """What the user says of a file, as in `read_recording`."""

    fs: float | None = None
    units: str | None = None
    encoding: str = "utf-8"


class Contents(NamedTuple):
    """What a reader finds in a header."""

    leads: tuple[Lead, ...]
    files: tuple[str, ...]  # the header's file, then any signal files beside it
    comments: tuple[str, ...] = ()
    layout: Hashable = None  # whatever else this reader needs to find the samples


@dataclass(frozen=True)
class Recording:
    """A recording whose header has been read. `read_recording` makes one.

    Attributes
    ----------
    path : Path
        The file that holds the header.
    title : str
        What messages call it.
    options : Options
        The rate, unit and encoding that it was opened with.
    contents : Contents
        Its leads, files and comments.
    """

    path: Path
    title: str
    options: Options
    contents: Contents

    @property
    def leads(self) -> tuple[Lead, ...]:
        """Each lead's name, rate, unit and length, as far as the header tells."""
        return self.contents.leads

    def read(self, lead: str | int = 0, start: float = 0, stop: float | None = None) -> Signal:
        """Read a stretch of one lead, and no more of the file than its format requires.

        Parameters
        ----------
        lead : str or int
            A lead's name, or its position from 0.
        start, stop : float
            In seconds. By default, or if `stop` is past the end, it is read to its end.

        Returns
        -------
        Signal
            The values, of shape (samples,), and their rate in Hz. Voltages are in mV, and any
            other quantity is in the lead's own unit.
        """
        channel = choose_lead(self.leads, [lead], str(self.path))
        chosen = self.leads[channel]
        read = resolve_name(format_of(self.path.name).read)
        if chosen.length is not None and chosen.fs is not None:
            values, fs = read(self, channel, self._samples(chosen.length, chosen.fs, start, stop))
        else:
            values, fs = read(self, channel, slice(None))
            values = values[self._samples(len(values), fs, start, stop)]
        return Signal(values * MILLIVOLTS.get(voltage_unit(chosen.unit) or "mV", 1.0), fs)

    def opening(self, channel: int) -> Signal:
        """The first `OPENING_SAMPLES` of a lead in its own unit, which are quick in any format."""
        length = min(OPENING_SAMPLES, self.leads[channel].length or OPENING_SAMPLES)
        return resolve_name(format_of(self.path.name).read)(self, channel, slice(0, length))

    def _samples(self, length: int, fs: float, start: float, stop: float | None) -> slice:
        first = round(start * fs)
        last = length if stop is None else min(round(stop * fs), length)
        if first < 0:
            raise InputError(f"record {self.title} begins at 0 s; {start:g} s is before that")
        if first >= last:
            raise InputError(
                f"record {self.title} lasts {length / fs:g} s; {start:g} s is past its end"
            )
        return slice(first, last)


def read_recording(
    path: str | Path, fs: float | None = None, units: str | None = None, encoding: str = "utf-8"
) -> Recording:
    """Open a recording, reading only its header.

    Parameters
    ----------
    path : str or Path
        A CSV file, or a WFDB record with or without its suffix.
    fs : float, optional
        The sampling rate in Hz, where the file does not give it. It may not contradict the file.
    units : {"mV", "uV", "V"}, optional
        The unit of the stored values, in place of what the file says.
    encoding : str
        The encoding of a text file.

    Returns
    -------
    Recording

    Raises
    ------
    InputError
        If the file is damaged, of an unknown format, or needs an option that is not given.

    Examples
    --------
    >>> from ecgbench.datasets.records import folder_of
    >>> recording = read_recording(folder_of("synthetic") / "synthetic1")
    >>> [(lead.name, lead.fs, lead.unit) for lead in recording.leads]
    [('MLII', 250.0, 'mV')]
    >>> recording.read("MLII", start=10, stop=12).values.shape
    (500,)
    """
    path = Path(path)
    file_format = format_of(path.name)
    header = path.parent / header_name(path.name)
    if file_format.header_suffix and not header.is_file():
        raise InputError(
            f"{path}: expected a WFDB record ({header.name} is missing) or a .csv file"
        )
    if units and stated_unit(units) not in (*MILLIVOLTS, COUNTS):
        raise InputError(f"units must be mV, uV or V, or else counts, not {units}")
    options = Options(fs, units, encoding)
    contents: Contents = resolve_name(file_format.describe)(header, options)
    rates = [lead.fs for lead in contents.leads if lead.fs]
    if fs and rates and all(abs(fs / rate - 1) > RATE_TOLERANCE for rate in rates):
        raise InputError(
            f"{path}: a rate of {fs:g} Hz contradicts its header, which says {rates[0]:g}"
        )
    if units:
        leads = tuple(lead._replace(unit=stated_unit(units)) for lead in contents.leads)
        contents = contents._replace(leads=leads)
    return Recording(header, header.name, options, contents)
