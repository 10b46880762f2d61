"""`analyze` on twelve leads. Where the statements matter they are given, so any weights pass."""

from pathlib import Path

import edfio
import numpy as np
import pandas as pd
import pytest
import wfdb
from dipole import NAMES, resting_ecg

from ecgbench import load_run
from ecgbench.analysis import twelve_lead
from ecgbench.analysis.cohort import Member, write_cohort
from ecgbench.analysis.review.desk import Desk
from ecgbench.analysis.sheet_rows import lay_out
from ecgbench.analysis.twelve_lead import _without_variability
from ecgbench.datasets.lead_names import standard_names
from ecgbench.ecg import diagnose
from ecgbench.ecg.twelve_lead.codes import WORDS

SIGNAL = resting_ecg().round(4)


@pytest.fixture
def analyse(cli):
    def call(signal=SIGNAL, *words, names=NAMES, name="a"):
        pd.DataFrame(signal, columns=names).to_csv(f"{name}.csv", index=False)
        assert cli("analyze", f"{name}.csv", "--fs", 250, "--fresh", *words).exit_code == 0
        return load_run(f"results/{name}")

    return call


@pytest.fixture
def given(monkeypatch):
    """Sets some probabilities. Statements are reported from 0.3, and WPW is rare."""

    def call(probabilities):
        table = pd.DataFrame({"code": list(WORDS), "statement": list(WORDS.values())})
        table["probability"] = [probabilities.get(code, 0.01) for code in WORDS]
        table["reported"] = table["probability"] >= 0.3
        table["predictivity"] = np.where(table["code"] == "WPW", np.nan, 0.77)
        table = table.sort_values("probability", ascending=False, ignore_index=True)
        monkeypatch.setattr(twelve_lead, "statements", lambda _: table.copy())

    return call


def probabilities(run):
    return run.table("statements.csv").set_index("code")["probability"].sort_index()


def reported(run):
    return set(run.table("statements.csv").query("reported")["code"])


def page(run):
    return (run.folder / "report.html").read_text()


def test_the_usual_spellings_are_known():
    spellings = {
        "I": ["i", "ECG I", "Lead_I", "DI", "MDC_ECG_LEAD_I", "ecg.I"],
        "II": ["MLII", "ECG II", "Lead II (uV)", "EKG-II", "ECG (II)", "ECG[II]"],
        "aVR": ["AVR", "avr", "Lead aVR [mV]", "ECG - aVR"],
        "-aVR": ["-aVR", "−aVR"],
        "V1": ["Lead V1", "v1", "V-1", "C1", "ECG V1-Ref"],
        None: ["V7", "V3R", "vx", "Resp", "EMG II", "IV"],
    }
    for name, labels in spellings.items():
        assert standard_names(labels) == [name] * len(labels)
    assert standard_names(["C3", "C4", "Cz"]) == [None] * 3


def test_every_format_order_and_unit_gives_what_diagnose_does(cli, analyse):
    order = [11, 1, 7, 0, 6, 9, 8, 10]
    runs = [analyse(1000 * SIGNAL[:, order], names=[f"Lead {NAMES[i]} (uV)" for i in order])]
    labels, fifteen = [*map(str.lower, NAMES), "vx", "vy", "vz"], np.c_[SIGNAL, SIGNAL[:, :3]]
    wfdb.wrsamp("b", 250, ["mV"] * 15, labels, fifteen, fmt=["16"] * 15)
    leads = [
        edfio.EdfSignal(lead, 250, label=f"ECG {name}", physical_dimension="mV")
        for name, lead in zip(NAMES, SIGNAL.T, strict=True)
    ]
    edfio.Edf(leads[::-1]).write("c.edf")
    np.save("d.npy", SIGNAL)
    for file in ("b.hea", "c.edf", "d.npy"):
        cli("analyze", file, "--fs", 250)
        runs.append(load_run(f"results/{file[0]}"))
    for run in runs:
        np.testing.assert_allclose(
            probabilities(run), diagnose(SIGNAL, 250).sort_index(), atol=0.02
        )
        assert run.samples["qrs_axis"].item() == pytest.approx(45, abs=5)
    assert list(runs[0].table("statements.csv")) == ["code", "statement", "probability", "reported"]
    assert "Derived from the other limb leads: III, aVR, aVL, aVF." in page(runs[0])
    assert "The channels have no names" in page(runs[3])
    assert cli("verify", "results/a").exit_code == 0


@pytest.mark.parametrize(("seconds", "starts"), [(10, [0, 2.5, 5, 7.5]), (2.5, [0, 0, 0, 0])])
def test_each_column_of_the_sheet_shows_its_own_leads_and_time(seconds, starts):
    signal = np.random.default_rng(0).normal(0, 0.5, (round(100 * seconds), 12))
    sheet = lay_out(signal, 100)
    for lead in range(12):
        column, row = divmod(lead, 3)
        shown = sheet[f"row_{row + 1}"][250 * column :][:250]
        assert np.ptp(shown - signal[round(100 * starts[column]) :, lead][:250]) < 0.002
    assert np.ptp(sheet["rhythm"].dropna() - signal[:, 1]) < 0.002


@pytest.mark.parametrize(
    ("signal", "words"),
    [
        (resting_ecg(swap=(1, 0, 2)), "the arm electrodes seem to be swapped"),
        (resting_ecg(40, swap=(1, 0, 2)), "the arm electrodes seem to be swapped"),
        (SIGNAL * (np.arange(12) != 8), "the signal is flat in V3"),
        (SIGNAL[:, :11], "the signal is missing in V6"),
        (1000 * SIGNAL, "the values are in no known unit"),
        (SIGNAL[:500], "under 2.5 s"),
    ],
    ids=["swap", "long swap", "flat", "missing", "unit", "short"],
)
def test_a_faulty_recording_is_pointed_out_and_not_diagnosed(analyse, signal, words):
    run = analyse(signal, names=NAMES[: signal.shape[1]])
    assert run.info.notes[0].startswith(f"Not diagnosed: {words}")
    assert run.table("statements.csv").empty and "qrs_axis" not in run.samples
    assert "Not looked for: infarction" in page(run)


def test_padding_and_a_short_gap_do_not_stop_the_diagnosis(analyse):
    signal = np.r_[SIGNAL[:1500], np.zeros((1000, 12))]
    signal[300:400, 7] = np.nan
    run = analyse(signal)
    assert len(probabilities(run)) == len(WORDS) and "From only 6.0 s" in page(run)


@pytest.mark.parametrize(
    ("stated", "answer"),
    [
        ({"NORM": 0.9, "SR": 0.9}, "This is likely a normal ECG"),
        (
            {"MI": 0.9, "IMI": 0.8, "LVH": 0.4, "QWAVE": 0.6},
            "Likely: inferior infarction. Possible: left ventricular hypertrophy.",
        ),
        ({"MI": 0.9, "IMI": 0.4}, "Likely: signs of a myocardial infarction"),
        ({"NORM": 0.6, "LVOLT": 0.6}, "Likely: low QRS voltage"),
        ({"LVH": 0.9, "AMI": 0.6}, "Likely: anterior infarction; left"),
        ({"NST_": 0.6}, "Likely: ST changes"),
        ({"WPW": 0.7}, "Possible: pre-excitation"),
        ({"SR": 0.9, "STTC": 0.2}, "Unclear: this ECG is not called normal"),
    ],
)
def test_the_answer_names_what_is_likely(analyse, given, stated, answer):
    given(stated)
    run = analyse()
    assert run.info.notes[0].startswith(answer)
    assert ("too rare to tell" if "WPW" in stated else "77%") in page(run)


def test_fibrillation_stands_beside_no_pr_and_no_variability(analyse, given):
    given({"AFIB": 0.9})
    run = analyse()
    assert not {"pr_ms", "sdnn_ms", "rmssd_ms"} & set(run.samples)
    assert "Atrial fibrillation" not in run.detail("shown_summary")["Measure"].tolist()
    assert "does not confirm the atrial fibrillation" in page(run)


def test_a_reviewers_episodes_overrule_the_statements(analyse, given):
    given({"NORM": 0.9, "SR": 0.9})
    Path("e.csv").write_text("kind,start,end\naf,0,10\n")
    run = analyse(SIGNAL, "--episodes", "e.csv")
    assert run.info.notes[0].startswith("Found: atrial fibrillation")
    assert not reported(run) and "pr_ms" not in run.samples
    Path("e.csv").write_text("kind,start,end\nunreadable,0,8\n")
    assert analyse(SIGNAL, "--episodes", "e.csv").info.notes[0].startswith("Not diagnosed")


def test_blocked_beats_leave_no_pr(analyse):
    Path("e.csv").write_text("kind,start,end\nav_block,2,8\n")
    run = analyse(SIGNAL, "--episodes", "e.csv")
    assert run.info.notes[0].startswith("Found: heart block") and "pr_ms" not in run.samples


def test_a_wide_qrs_has_one_width_and_is_not_normal(analyse, given):
    given({"NORM": 0.9})
    run = analyse(resting_ecg(pr=0.26, widening=1.8))
    width = run.detail("shown_measurements")["QRS"].item()
    assert f"wide QRS ({width})" in run.info.notes[0] and "long PR" in run.info.notes[0]
    assert "QRS" not in run.detail("shown_summary")["Measure"].tolist() and not reported(run)


def test_a_chosen_lead_keeps_its_own_intervals(analyse):
    alone, chosen = analyse(SIGNAL[:, 10], names=["V5"], name="b"), analyse(SIGNAL, "--lead", "V5")
    assert chosen.samples["qt_ms"].item() == alone.samples["qt_ms"].item()
    assert chosen.exists("statements.csv") and not alone.exists("statements.csv")
    assert "An infarction, for one, was not looked for." in alone.info.notes[0]


def test_a_long_recording_is_diagnosed_where_all_its_leads_are_sound(analyse, given):
    signal = resting_ecg(50)
    signal[: 30 * 250, 9] = 0
    given({"NORM": 0.9})
    run = analyse(signal)
    facts = run.detail("twelve_lead").iloc[0]
    assert facts["start"] >= 30 and facts["strips"] == 2
    assert "Of 5 strips of 10 s, 3 could not be diagnosed: the signal is flat in V4" in page(run)
    assert not reported(run)


def test_a_disease_that_is_sure_in_one_strip_is_not_averaged_away(analyse, monkeypatch):
    healthy = pd.Series(0.01, list(WORDS))
    healthy[["NORM", "SR"]] = 0.99
    ill = healthy.copy()
    ill[["NORM", "MI", "IMI"]] = 0.01, 0.97, 0.95
    answers = iter([healthy, healthy, healthy, ill, healthy])
    monkeypatch.setattr(twelve_lead, "diagnose", lambda *_: next(answers))
    run = analyse(resting_ecg(50))
    assert reported(run) == {"MI", "IMI", "SR"} and "only part of the recording" in page(run)
    assert run.detail("twelve_lead")["start"].item() == 30


def test_a_blank_lead_that_can_be_derived_is(analyse):
    run = analyse(np.where(np.arange(12) == 2, np.nan, SIGNAL))
    assert "Derived from the other limb leads: III." in page(run) and len(probabilities(run))


def test_a_fault_does_not_hide_that_nothing_is_readable(analyse):
    run = analyse(np.random.default_rng(0).normal(0, 0.3, SIGNAL.shape))
    assert "This recording is unreadable" in run.info.notes[0]


def test_diagnose_takes_a_tables_columns_by_name():
    table = pd.DataFrame(SIGNAL, columns=[name.upper() for name in NAMES]).iloc[:, ::-1]
    pd.testing.assert_series_equal(diagnose(table, 250), diagnose(SIGNAL, 250))
    with pytest.raises(ValueError, match="real numbers"):
        diagnose(SIGNAL + 1j, 250)


def test_a_likely_diagnosis_ranks_above_a_fast_rate(analyse, given):
    given({"CD": 0.9, "CLBBB": 0.9})
    members = [Member("fast", kinds=("tachycardia",)), Member.of(analyse())]
    assert write_cohort(members, Path("results")).detail("findings")["rank"].idxmin() == 1


def test_a_cohort_lists_the_statements_and_the_faults(analyse, given):
    given({"MI": 0.9, "IMI": 0.8, "LVH": 0.4})
    runs = [
        analyse(SIGNAL[:, 1], names=["II"]),
        analyse(resting_ecg(swap=(1, 0, 2)), name="b"),
        analyse(name="c"),
    ]
    cohort = write_cohort(list(map(Member.of, runs)), Path("results"))
    assert cohort.table("cohort.csv")[["statements", "faults"]].fillna("").to_numpy().tolist() == [
        ["", ""],
        ["", "arms swapped"],
        ["MI IMI LVH", ""],
    ]
    worst = cohort.detail("findings").sort_values("rank").iloc[0]
    assert worst["findings"] == "Inferior infarction; Left ventricular hypertrophy (possible)"
    assert "myocardial infarction" in cohort.info.notes[0]


def test_the_viewer_shows_every_lead_and_its_saved_run_keeps_the_statements(analyse):
    desk = Desk(run := analyse(), None)
    assert len(desk.session(0).state()["leads"]) == 12
    pd.testing.assert_series_equal(probabilities(desk.save(0)[0]), probabilities(run))


def test_withheld_variability_leaves_the_table_by_hour_too():
    hours = pd.DataFrame({"beats": [4000], "sdnn_ms": [150.0], "rmssd_ms": [200.0]})
    kept = _without_variability({"samples": [{"beats": 4000}], "hours": hours})["hours"]
    assert list(kept.dropna(axis=1)) == ["beats"]
