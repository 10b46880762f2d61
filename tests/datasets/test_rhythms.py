import numpy as np
import pytest
import wfdb

from ecgbench.datasets.rhythms import cinc_labels, open_annotations
from ecgbench.errors import InputError

HEADERS = ["r 0 250 0\n", "r 1 250 9000\nabsent.dat 212 0 12 0 0 0 0 ECG1\n"]


def write(folder, header=HEADERS[0]):
    (folder / "r.hea").write_text(header)
    wfdb.wrann("r", "qrs", np.array([100, 250, 250, 500, 750]), ["N"] * 5, write_dir=str(folder))
    notes = {"aux_note": ["(AFIB", "(N"], "write_dir": str(folder)}
    wfdb.wrann("r", "atr", np.array([250, 600]), ["+", "+"], **notes)


@pytest.mark.parametrize("header", HEADERS)
def test_rhythms_are_read_without_a_signal(tmp_path, header):
    write(tmp_path, header)
    rhythms = open_annotations(str(tmp_path), "r", beats="qrs").read()
    assert rhythms.times.tolist() == [0.4, 1, 2, 3]
    assert rhythms.at(rhythms.times).tolist() == ["", "AFIB", "AFIB", "N"]


def test_missing_and_truncated_annotations_are_refused(tmp_path):
    write(tmp_path)
    with pytest.raises(InputError, match=r"s\.hea is missing"):
        open_annotations(str(tmp_path), "s")
    (tmp_path / "r.qrs").write_bytes((tmp_path / "r.qrs").read_bytes()[:-2])
    with pytest.raises(InputError, match="truncated"):
        open_annotations(str(tmp_path), "r", beats="qrs")


def test_labels_are_read_and_checked(tmp_path):
    with pytest.raises(InputError, match="missing"):
        cinc_labels(str(tmp_path))
    (tmp_path / "REFERENCE-v3.csv").write_text("A00/A00001,N\r\nA00002,~\n\n")
    assert cinc_labels(str(tmp_path)) == {"A00001": "N", "A00002": "~"}
    (tmp_path / "REFERENCE-v3.csv").write_text("A00001,N\nA00002,X\n")
    with pytest.raises(InputError, match="line 2"):
        cinc_labels(str(tmp_path))
