from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from ecgbench.datasets.weather import Station
from ecgbench.errors import InputError
from ecgbench.io.hashing import digest_of

TIMES = pd.date_range("2021-03-11", periods=72, freq="h")
CLEAN = pd.DataFrame({"Date": TIMES, "T": np.arange(72) / 4 - 5, "RH": np.arange(72.0) + 20})
TEXT = CLEAN.to_csv(index=False)


def read(text, saved_as="utf-8", time=("Date",), encoding="utf-8", time_format=None, missing=()):
    Path("w.csv").write_bytes(text.encode(saved_as))
    values = (("temperature", "T"), ("humidity", "RH"))
    digest = digest_of([Path("w.csv")])
    return Station(".", ("w.csv",), time, values, encoding, time_format, missing, digest).read()


def dated(spelling):
    return CLEAN.to_csv(index=False, date_format=spelling)


SAME = {
    "semicolons": CLEAN.to_csv(index=False, sep=";", decimal=","),
    "tabs": CLEAN.to_csv(index=False, sep="\t"),
    "quoted decimal commas": CLEAN.to_csv(index=False, decimal=","),
    "mark and CRLF": "\ufeff" + TEXT.replace("\n", "\r\n"),
    "padded": TEXT.replace(",", "  ,  "),
    "title": 'Station "A, Date\n\n,,\n' + TEXT,
    "empty rows": TEXT.replace("\n", "\n\n,,\n"),
    "case": TEXT.replace("Date,T,RH", "DATE,t,ＲＨ"),  # noqa: RUF001
    "unused columns": CLEAN.assign(**{f"기온{i}": "x" for i in range(99)}).to_csv(index=False),
    "reversed": CLEAN[::-1].to_csv(index=False),
    "day first": dated("%d.%m.%Y %H:%M"),
    "month first": dated("%m/%d/%y %I:%M %p"),
    "month name": dated("%d %b %Y %H:%M"),
    "compact": dated("%Y%m%d%H"),
    "offset": CLEAN.assign(Date=TIMES.tz_localize("UTC").tz_convert("America/New_York")).to_csv(
        index=False
    ),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_files_as_people_save_them(text):
    table, left_out = read(text)
    assert left_out == {}
    np.testing.assert_array_equal(table, np.c_[448_728 + np.arange(72), CLEAN["T"], CLEAN["RH"]])


def test_keys_that_settle_an_ambiguity():
    expected = read(TEXT).table
    assert read("기온\n" + TEXT, "cp949", encoding="cp949").table.equals(expected)
    assert read(dated("%H%M %j %Y"), time_format="%H%M %j %Y").table.equals(expected)
    serial = CLEAN.assign(Date=44266 + np.arange(72) / 24).to_csv(index=False)
    assert read(serial, time_format="excel").table.equals(expected)
    apart = CLEAN.assign(Date=TIMES.date, Hour=TIMES.time).to_csv(index=False)
    assert read(apart, time=("Date", "Hour")).table.equals(expected)


def test_rows_that_are_left_out_are_counted_by_reason():
    extra = "2021-03-11 00:00,9,50\nunits,C,%\n" + "".join(
        f"2021-04-0{day} 00:00,{cell},50\n"
        for day, cell in enumerate(["", "-77.0", "M", "12s", "-9999"], 1)
    )
    table, left_out = read(TEXT + extra, missing=("-77",))
    assert table.equals(read(TEXT).table)
    assert left_out == {
        "no temperature": 2,
        "a flag or text for its temperature": 2,
        "an impossible temperature": 1,
        "a repeated time": 1,
        "no readable time": 1,
    }


@pytest.mark.parametrize(
    ("text", "saved_as", "message"),
    [
        (TEXT.replace("RH", "Hum"), "utf-8", "no column 'RH'; its columns are: Date, T, Hum"),
        (
            dated("%d/%m/%Y %H:%M").replace("13/03", "10/03"),
            "utf-8",
            "line 2: .* two dates; set `time_format`",
        ),
        (dated("day %j"), "utf-8", "set `time_format`"),
        ("°C\n" + TEXT, "cp1252", "set `encoding`"),
        (TEXT, "utf-16-le", "set `encoding`"),
        (TEXT.replace(".", ","), "utf-8", "line 2 has more cells than the header"),
        (TEXT[:200], "utf-8", "At least 48"),
        ("Date,T,RH\n", "utf-8", "no rows"),
        ("", "utf-8", "is empty"),
    ],
    ids=lambda value: value[-12:],
)
def test_errors_name_their_cause(text, saved_as, message):
    with pytest.raises(InputError, match=message):
        read(text, saved_as)
