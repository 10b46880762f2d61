import numpy as np
import pytest
import wfdb

from ecgbench.datasets.alarms import alarm_of
from ecgbench.datasets.records import open_record
from ecgbench.datasets.resting import resting_ecgs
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


def test_a_stretch_has_a_rhythm_only_inside_one_note(tmp_path):
    write(tmp_path)
    rhythms = open_annotations(str(tmp_path), "r").read()  # notes at 1 s and 2.4 s, and no beats
    starts, stops = np.array([[0, 1], [0.5, 2], [1, 2.4], [2, 3], [2.4, 9]]).T
    assert rhythms.throughout(starts, stops).tolist() == ["", "", "AFIB", "", "N"]


def test_an_alarm_is_read_from_its_header(tmp_path):
    def alarm(*comments):
        samples = {"p_signal": np.eye(9, 1), "fmt": ["16"], "write_dir": str(tmp_path)}
        wfdb.wrsamp("r", 250, ["mV"], ["II"], comments=list(comments), **samples)
        return alarm_of(open_record(str(tmp_path), "r"))

    assert alarm("Ventricular_Flutter_Fib", "True alarm") == ("vf", True)
    assert alarm("Tachycardia", "False alarm") == ("tachycardia", False)
    with pytest.raises(InputError, match="needs two comments"):
        alarm("Asystole")


def test_resting_ecgs_have_statements_people_and_folds(tmp_path):
    folder, table = str(tmp_path), tmp_path / "ptbxl_database.csv"
    with pytest.raises(InputError, match="missing"):
        resting_ecgs(dataset=folder)
    header = "ecg_id,patient_id,scp_codes,strat_fold,filename_lr\n"
    table.write_text(f"{header}1,15709.0,\"{{'AFIB': 0.0, 'IMI': 35.0}}\",8,a\n2,7,{{}},10,b\n")
    assert resting_ecgs("training", folder) == [("a", 15709, 8, {"AFIB", "IMI"})]
    assert resting_ecgs("validation", folder) == []
    assert resting_ecgs("test", folder) == [("b", 7, 10, set())]
    table.write_text(f"{header}1,2,AFIB,3,a\n")
    with pytest.raises(InputError, match="row 1"):
        resting_ecgs(dataset=folder)
