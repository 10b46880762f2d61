import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import wfdb

from ecgbench.errors import InputError
from ecgbench.io import read_recording
from ecgbench.io.formats import header_name, stem
from ecgbench.io.remote import fetch_recording

RAMP = np.arange(1000.0)


@pytest.fixture(autouse=True)
def files(isolated):
    storage = {"fmt": ["16", "16"], "adc_gain": [1, 1], "baseline": [0, 0]}
    wfdb.wrsamp("a", 250, ["uV", "mmHg"], ["II", "ABP"], np.c_[RAMP, -RAMP], **storage)
    Path("a.csv").write_text("t,Lead II (uV),V1\n" + "".join(f"{i / 250},{i},{-i}\n" for i in RAMP))


@pytest.mark.parametrize(
    ("path", "leads"),
    [
        ("a", [("II", 250, "uV", 1000), ("ABP", 250, "mmHg", 1000)]),
        ("a.csv", [("II", None, "uV", None), ("V1", None, "counts", None)]),
    ],
)
def test_any_stretch_of_any_lead(path, leads):
    recording = read_recording(path)
    assert [lead[:4] for lead in recording.leads] == leads
    values, fs = recording.read("ii", 1, 2)
    assert fs == 250
    np.testing.assert_allclose(values, RAMP[250:500] / 1000)
    np.testing.assert_array_equal(recording.read(1, 3, 99).values, -RAMP[750:])
    np.testing.assert_array_equal(read_recording(path, units="V").read().values, RAMP * 1000)


def test_a_caller_may_change_the_values_and_the_file():
    read_recording("a.csv").read("V1").values[:] = 0
    np.testing.assert_array_equal(read_recording("a.csv").read("V1").values, -RAMP)
    Path("a.csv").write_text(Path("a.csv").read_text().replace("-", ""))
    np.testing.assert_array_equal(read_recording("a.csv").read("V1").values, RAMP)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: read_recording("a.xyz"), "a.xyz is missing, and so is .* reads WFDB"),
        (lambda: read_recording("a.dat", fs=360), "contradicts its header, which says 250"),
        (lambda: read_recording("a.csv", units="kV"), "must be mV, uV or V"),
        (lambda: read_recording("a").read(2), "no lead 2; its leads are II, ABP"),
        (lambda: read_recording("a").read(start=4), "past its end"),
        (lambda: read_recording("a.csv").read(start=-1), "begins at 0 s"),
    ],
)
def test_errors_name_their_cause(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_names():
    names = ["a.CSV", "a.b.Dat", "a.b", "100"]
    assert list(map(stem, names)) == ["a", "a.b", "a.b", "100"]
    assert list(map(header_name, names)) == ["a.CSV", "a.b.hea", "a.b.hea", "100.hea"]


@pytest.mark.parametrize("name", ["a", "a.dat", "a.hea", "a.csv"])
def test_fetching_copies_every_file_of_a_recording(name):
    copy = fetch_recording(Path(name).absolute().as_uri())
    assert copy.parent != Path.cwd()
    np.testing.assert_allclose(read_recording(copy).read().values, RAMP / 1000)


def test_no_reader_is_imported_before_it_is_needed():
    code = "import sys, ecgbench.io.remote, ecgbench.io.recording; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"ecgbench.ecg", "numba", "pandas", "wfdb"} & set(loaded)
