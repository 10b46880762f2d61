"""Files as devices and other programs saved them, where a folder of them is at hand."""

import os
from pathlib import Path

import numpy as np
import pytest

from ecgbench.analysis.leads import open_leads
from ecgbench.io.wfdb_reader import read_marks

CASES = Path(os.environ.get("ECGBENCH_DATA", "absent/data")).absolute().parent / "cases/formats"
pytestmark = pytest.mark.skipif(not CASES.is_dir(), reason="the exported files are absent")

# The rate of each copy of the first 20 s of MIT-BIH record 100.
COPIES = {
    **dict.fromkeys(["apple-watch.csv", "apple-watch-german.csv"], 512),
    **dict.fromkeys(["biopac.txt", "aecg.xml"], 500),
    **dict.fromkeys(["shimmer.csv", "holter.EDF"], 256),
    **dict.fromkeys(["100m.mat", "wfdb/no-length", "wfdb/zero-length", "wfdb/microvolts"], 360),
    "opensignals.txt": 100,
    "labchart.txt": 400,
    "openbci.txt": 250,
    "arduino.csv": 200,
    "fast-rate.csv": 2048,
    "sheet.xlsx": 130,
}


@pytest.mark.parametrize(("name", "fs"), COPIES.items())
def test_copies_of_one_recording(name, fs):
    original = open_leads(CASES / "wfdb/iso-date")[0].read().values
    record = open_leads(CASES / name)[0]
    assert (record.fs, record.length) == (fs, 20 * fs)
    values = record.read().values
    expected = np.interp(np.arange(len(values)) / fs, np.arange(len(original)) / 360, original)
    assert np.corrcoef(values, expected)[0, 1] > 0.98
    is_raw = name in ("opensignals.txt", "arduino.csv")
    assert (record.lead.unit == "counts") == is_raw
    assert is_raw or values.std() == pytest.approx(expected.std(), rel=0.03)


@pytest.mark.parametrize(
    ("name", "lead", "fs", "length", "tallest"),
    [
        ("biopac.acq", "ECG (.05 - 150 Hz)", 1000, 7901, 2.17),
        ("resting.dcm", "II", 1000, 10_000, 1.14),
        ("muse.xml", "II", 500, 5000, 0.95),
        ("wfdb/mixedsignals", "II", 249.89, 57_600, 1.3),
        ("wfdb/041s", "III", 500, 8000, 0.71),
        ("wfdb/03700181", "MCL1", 500, 300_000, 0.26),
    ],
)
def test_real_exports(name, lead, fs, length, tallest):
    record = open_leads(CASES / name)[0]
    assert (record.lead.name, record.fs, record.length) == (lead, fs, length)
    assert np.nanmax(record.read().values) == pytest.approx(tallest, abs=0.01)
    assert "PRIVATE" not in repr(record)


def test_marks_at_three_time_resolutions_agree():
    fine = read_marks(CASES / "wfdb/03700181.gqrsh", 500)[0]
    for annotator in "gqrsl", "sqrs":
        other = read_marks(CASES / f"wfdb/03700181.{annotator}", 500)[0]
        assert np.median(np.abs(other[:, None] - fine).min(axis=1)) < 0.075 * 500
        assert 299_000 < other[-1] < 300_000
