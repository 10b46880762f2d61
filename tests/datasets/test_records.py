import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from made_up import heartbeats, write_record

from ecgbench.datasets.records import open_file, open_record
from ecgbench.errors import InputError
from ecgbench.io import csv_reader


def test_units_come_from_the_header():
    signal, _ = heartbeats()
    write_record("own/a", signal * 1000, units="uV", lead="II")
    np.testing.assert_allclose(
        open_record("own", "a", ["ii"]).read(1, 2).values, signal[360:720], atol=1e-4
    )


@pytest.mark.parametrize(
    ("file", "keep", "message"),
    [
        ("a.dat", 999, "a.dat is truncated"),
        ("a.atr", 9, "a.atr is truncated"),
        ("a.hea", 0, "not the header"),
        ("a.hea", 12, "not the header"),
        ("a.dat", None, "a.dat is missing"),
        ("a.atr", None, "needs annotations"),
    ],
)
def test_damage_is_named(file, keep, message):
    signal, beats = heartbeats()
    write_record("own/a", signal, beats=beats)
    path = Path("own", file)
    path.unlink() if keep is None else path.write_bytes(path.read_bytes()[:keep])
    with pytest.raises(InputError, match=message):
        open_record("own", "a", annotator="atr")


def test_leads_are_found_by_name(real_data):
    real_data("mitdb")
    assert open_record("mitdb", "114", ["MLII", 0]).channel == 1
    assert open_record("mitdb", "102", ["MLII", 0]).channel == 0
    with pytest.raises(InputError, match="no lead MLII; its leads are V5, V2"):
        open_record("mitdb", "102", ["MLII"])


@pytest.fixture(params=["a.csv", "a.dat"])
def file(request):
    """The same 10 s at 360 Hz, in each format."""
    signal, _ = heartbeats()
    write_record("own/a", signal, lead="II")
    table = np.c_[np.arange(len(signal)) / 360, signal]
    np.savetxt("own/a.csv", table, "%.5f", ",", header="time,II", comments="")
    return Path("own", request.param)


def test_a_record_of_any_format_travels_to_a_worker(file, monkeypatch):
    record = open_file(file, ["II"])
    monkeypatch.chdir("own")
    copy = pickle.loads(pickle.dumps(record))
    assert {copy} == {record}
    assert (copy.name, copy.fs, copy.length, copy.comments()) == ("a", 360, 3600, [])
    assert (copy.title, copy.reading()) == {
        ".csv": ("a.csv", "column 2 (II) in mV"),
        ".dat": ("own/a", "lead II in mV"),
    }[file.suffix]
    np.testing.assert_allclose(copy.read(1, 2).values, heartbeats()[0][360:720], atol=1e-4)


def test_messages_use_the_title_and_notice_changed_data(file):
    record = replace(open_file(file), title="withheld")
    with pytest.raises(InputError, match="record withheld lasts 10 s"):
        record.read(11)
    file.write_bytes(file.read_bytes() + b"\n\n")
    with pytest.raises(InputError, match="withheld: a worker sees other data"):
        record.read()


def test_planning_parses_a_csv_header_once_and_no_samples(monkeypatch):
    calls = []
    parse = csv_reader.header_above_numbers
    monkeypatch.setattr(csv_reader, "header_above_numbers", lambda *a: calls.append(a) or parse(*a))
    monkeypatch.delattr(csv_reader, "read_columns")
    Path("a.csv").write_text("time,II\n" + "0,1\n" * 9)
    record = open_file(Path("a.csv"))
    assert record.identity() and record.reading() and record.fingerprint
    assert len(calls) == 1
