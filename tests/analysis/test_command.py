import base64
import contextlib
import os
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import wfdb
import yaml
from made_up import write_record
from moto.server import ThreadedMotoServer

from ecgbench import load_run
from ecgbench.analysis.severity import by_severity
from ecgbench.datasets.synthetic import heart
from ecgbench.io import remote
from ecgbench.runs import publishing

HEART = heart(1, 60)


def figures(name):
    return load_run(f"results/{name}").metrics.set_index("metric")["value"]


def test_wfdb_and_a_spreadsheets_csv_give_the_true_beats(cli):
    write_record("a", HEART.signal, 250, comments=["Name: Secret, 61"])
    stored = wfdb.read_record("a.hea", layout="expanded").signals.values[0]
    table = pd.DataFrame({"Time": np.arange(15_000) / 250, "ECG": stored})
    table.to_csv("b.csv", sep=";", decimal=",", index=False)
    assert cli("analyze", "a.hea", "b.csv").exit_code == 0
    beats = pd.read_csv("results/a/latest/beats.csv")
    pd.testing.assert_frame_equal(beats, pd.read_csv("results/b/latest/beats.csv"))
    np.testing.assert_allclose(beats["r"], HEART.beats, atol=2)
    marks = wfdb.read_annotations("results/a/latest/a.ann")
    assert (marks.sample.tolist(), list(marks.symbol)) == (
        [0, *beats["r"]],
        ["+", *(s.replace("A", "S") for s in HEART.symbols)],
    )
    assert figures("a")["heart_rate"] == pytest.approx(
        60 * 250 / np.diff(HEART.beats).mean(), abs=0.1
    )
    assert "column 0 (ECG) in mV, at 250 Hz" in Path("results/b/latest/report.html").read_text()
    assert "not diagnosis" in Path("results/a/latest/report.html").read_text()
    assert not any(b"Secret" in file.read_bytes() for file in Path("results/a/v001").rglob("*.*"))


def test_the_same_stem_from_another_place_needs_a_name(cli):
    write_record("one/ecg", HEART.signal[:3000], 250)
    write_record("two/ecg", HEART.signal[3000:6000], 250)
    assert [cli("analyze", path).exit_code for path in ("one/ecg", "one/ecg.hea", "two/ecg")] == [
        0,
        0,
        2,
    ]
    assert cli("analyze", "two/ecg", "--name", "ecg").exit_code == 0
    assert load_run("results/ecg").folder.name == "v003"


def test_a_noisy_stretch_is_left_out_of_the_counts(cli):
    signal = HEART.signal.copy()
    signal[5000:7500] = np.random.default_rng(0).normal(0, 1, 2500)
    write_record("a", signal, 250)
    assert "0:00:20 to 0:00:30" in " ".join(cli("analyze", "a").stdout.split())
    assert figures("a")["beats"] == np.sum((HEART.beats < 5000) | (HEART.beats >= 7500))


def test_the_command_takes_fill_values_and_zeros_for_gaps(cli):
    signal = HEART.signal.copy()
    signal[[100, 3000, 9000]], signal[5000:7500] = (1e7, -1e9, 1e30), 0
    pd.Series(signal, name="ecg").to_csv("a.csv", index=False)
    assert "or missing" in " ".join(cli("analyze", "a.csv", "--fs", 250).stdout.split())
    run = load_run("results/a")
    assert run.table("episodes.csv").iloc[:, :3].to_numpy().tolist() == [["unreadable", 20, 30]]
    assert figures("a")["beats"] == np.sum((HEART.beats < 5000) | (HEART.beats >= 7500))
    assert run.detail("strips")["mv"].abs().max() < 3


def test_a_method_that_gives_nan_fails_and_is_no_finding(cli):
    Path("p.py").write_text(
        "import ecgbench\n@ecgbench.method('denoiser')\ndef lost(x, fs): return x * float('nan')"
    )
    result = cli("analyze", "demo", "--plugin", "p.py", "--set", "methods=[lost]")
    page = Path("results/demo/v001/report.html").read_text()
    assert (result.exit_code, "not finite" in page, "unreadable" in page) == (1, True, False)


def test_a_flat_recording_is_unreadable(cli):
    Path("flat.csv").write_text("ecg\n" + "0\n" * 5000)
    assert "This recording is unreadable" in cli("analyze", "flat.csv", "--fs", 250).stdout
    assert figures("flat")["beats"] == 0
    assert "heart_rate" not in figures("flat")


def test_values_that_cannot_be_millivolts(refused, cli):
    pd.Series(1000 * HEART.signal[:5000], name="ecg").to_csv("uv.csv", index=False)
    assert "--units" in refused("analyze", "uv.csv", "--fs", 250, "--units", "mV")
    assert "cannot name a folder" in refused("analyze", "uv.csv", "--name", "../up")
    assert cli("analyze", "uv.csv", "--fs", 250, "--units", "µV").exit_code == 0
    assert "in converter counts" in " ".join(cli("analyze", "uv.csv", "--fs", 250).stdout.split())


@pytest.fixture
def s3(monkeypatch):
    """An S3 server on loopback with an empty bucket, and keys that are made up."""
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    settings = {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{server.get_host_and_port()[1]}",
        "AWS_ACCESS_KEY_ID": "made-up",
        "AWS_SECRET_ACCESS_KEY": "made-up",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "no_proxy": "127.0.0.1",
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    store = remote.open_store("s3://clinic")[0]
    store.call_s3("create_bucket", Bucket="clinic")
    yield store
    store.clear_instance_cache()
    server.stop()


def test_from_a_bucket_to_a_bucket(s3, cli):
    write_record("a", HEART.signal[:5000], 250)
    s3.put(["a.hea", "a.dat"], ["clinic/in/a.hea", "clinic/in/a.dat"])
    assert "not found" in cli("analyze", "s3://clinic/in/b").stderr
    failed = cli("analyze", "s3://clinic/in/a", "--publish", "s3://no-such-bucket/out")
    assert (failed.exit_code, "ecgbench publish" in failed.stderr) == (1, True)
    assert s3.find("clinic") == ["clinic/in/a.dat", "clinic/in/a.hea"]

    link = cli("publish", "results/a", "s3://clinic/out").stdout.split()[-1]
    assert "X-Amz-Expires=86400" in link
    assert "AWS4-HMAC-SHA256" in link
    assert urllib.request.urlopen(link).read() == Path("results/a/latest/report.html").read_bytes()
    grants = s3.call_s3("get_object_acl", Bucket="clinic", Key="out/a/v001/beats.csv")["Grants"]
    assert [grant["Grantee"]["Type"] for grant in grants] == ["CanonicalUser"]
    clash = cli("analyze", "a", "--out", "other", "--publish", "s3://clinic/out")
    assert "already holds another run" in clash.stderr


def test_a_link_is_said_to_end_with_temporary_credentials(s3, cli, monkeypatch):
    cli("analyze", "demo")
    monkeypatch.setenv("AWS_SESSION_TOKEN", "made-up")
    s3.clear_instance_cache()
    assert "ends with your temporary" in cli("publish", "results/demo", "s3://clinic/one").stdout
    end = pd.Timestamp.now("UTC") + pd.Timedelta(minutes=50.9)
    monkeypatch.setenv("AWS_CREDENTIAL_EXPIRATION", end.isoformat())
    s3.clear_instance_cache()
    said = cli("publish", "results/demo", "s3://clinic/two").stdout
    assert "lasts 50 minutes" in said
    assert "X-Amz-Expires=30" in said


@pytest.mark.parametrize("address", ["s3://clinic/race", "shelf"])
def test_of_two_runs_published_at_once_one_wins_whole(s3, address):
    folders = [Path(name) for name in "abcd"]
    for folder in folders:
        folder.mkdir()
        for file in ("manifest.json", "report.html", "table.md"):
            (folder / file).write_text(folder.name)

    def attempt(folder):
        with contextlib.suppress(ValueError):
            return publishing.publish(folder, ["report.html", "table.md"], "x/v001", address)

    with ThreadPoolExecutor(4) as pool:
        (winner,) = [f for f, link in zip(folders, pool.map(attempt, folders), strict=True) if link]
    store, root = remote.open_store(address)
    assert list(store.cat(store.find(root)).values()) == [winner.name.encode()] * 3


@pytest.fixture
def guarded(monkeypatch):
    """A loopback server that wants a password or a token."""

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            login = "Basic " + base64.b64encode(b"anna:S3CRET").decode()
            if self.headers["Authorization"] == login or self.path.endswith("?token=S3CRET%2F%3D"):
                return super().do_GET()
            return self.send_error(401)

        def log_message(self, *args):
            pass

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


def everything_in(folder):
    files = [file for file in Path(folder).rglob("*") if file.is_file()]
    return b"".join(str(file).encode() + file.read_bytes() for file in files)


@pytest.mark.parametrize("url", ["http://anna:S3CRET@{}/{}", "http://{}/{}?token=S3CRET%2F%3D"])
def test_secrets_in_a_url_work_and_go_nowhere(guarded, url, cli):
    write_record("a", HEART.signal[:2500], 250)
    good = cli("analyze", url.format(guarded, "a.hea"))
    assert figures("a")["beats"] == np.sum(HEART.beats < 2500)
    bad = [
        cli("analyze", url.format(guarded, "absent.csv")),
        cli("analyze", url.format(guarded, "a.hea").replace("S3CRET", "wrong S3CRET")),
        cli("analyze", url.format(guarded, "a.hea"), "--set", "fs=1"),
        cli("publish", "results/a", url.format(guarded, "out")),
    ]
    assert [result.exit_code > 0 for result in bad] == [True] * 4
    assert "S3CRET" not in "".join(result.output for result in [good, *bad])
    assert b"S3CRET" not in everything_in("results")


def test_a_name_keeps_the_files_name_out_and_the_run_still_verifies(cli):
    write_record("Smith/JaneSmith", HEART.signal[:2500], 250)
    assert cli("analyze", "Smith/JaneSmith", "--name", "anon").exit_code == 0
    Path("c.yaml").write_text("kind: analysis\nseed: 1\nrecording: Smith/JaneSmith")
    assert cli("run", "c.yaml", "--name", "other").exit_code == 0
    assert b"Smith" not in everything_in("results")
    assert cli("verify", "results/anon").exit_code == 0
    cli("cache", "clear")
    assert "--set recording=" in cli("verify", "results/anon").stderr
    assert cli("verify", "results/anon", "--set", "recording=Smith/JaneSmith").exit_code == 0


def test_a_run_of_v_beats_is_not_also_called_normal_in_exercise():
    rows = [("tachycardia", 29.7, 90), ("vt", 30, 90), ("tachycardia", 200, 300), ("vt", 210, 213)]
    found = by_severity(pd.DataFrame(rows, columns=["kind", "start", "end"]))
    assert list(zip(found["kind"], found["start"], strict=True)) == [
        ("vt", 30),
        ("vt", 210),
        ("tachycardia", 200),
    ]


def test_qtc_rests_on_the_rate_of_the_normal_beats(cli):
    """A reviewer adds a fast run of V beats, which must not lengthen the others' QTc."""
    pd.Series(HEART.signal, name="ecg").to_csv("ecg.csv", index=False)
    cli("analyze", "ecg.csv", "--fs", 250)
    beats = pd.read_csv("results/ecg/v001/beats.csv")[["r", "class"]]
    half = beats["r"].iloc[len(beats) // 2]
    run = pd.DataFrame({"r": range(half + 80, beats["r"].max(), 80), "class": "V"})
    pd.concat([beats[beats["r"] <= half], run]).to_csv("edited.csv", index=False)
    cli("analyze", "ecg.csv", "--fs", 250, "--beats", "edited.csv", "--name", "run")
    before, after = figures("ecg"), figures("run")
    assert after["heart_rate"] > 1.5 * before["heart_rate"]
    assert after["qtc_bazett_ms"] == pytest.approx(before["qtc_bazett_ms"], rel=0.03)
    assert {"poincare.svg"} <= {path.name for path in Path("results/ecg/v001/figures").iterdir()}


@pytest.mark.parametrize("fs", [1200, 2000])
def test_a_rate_past_the_limit_gets_a_message(cli, fs):
    pd.Series(HEART.signal, name="ecg").to_csv("mouse.csv", index=False)
    output = " ".join(cli("analyze", "mouse.csv", "--fs", fs).stdout.split())
    assert "20 to 300 a minute" in output


def test_a_second_lead_takes_over_from_a_dead_one(cli):
    pd.DataFrame({"II": 0.0, "V5": HEART.signal}).to_csv("two.csv", index=False)
    assert "100% of the beats" in " ".join(cli("analyze", "two.csv", "--fs", 250).stdout.split())
    np.testing.assert_allclose(pd.read_csv("results/two/v001/beats.csv")["r"], HEART.beats, atol=2)
    assert load_run("results/two").detail("strips")["mv"].max() > 0.5


def test_an_analysis_stores_no_key_of_an_experiment(cli):
    Path("c.yaml").write_text("kind: analysis\nseed: 1\nclaims: []\nnotes: [Lying down.]")
    write_record("a", HEART.signal[:2500], 250)
    assert [cli("run", "c.yaml").exit_code, cli("analyze", "demo", "a").exit_code] == [0, 0]
    for run in map(load_run, ("results/c", "results/demo", "results/cohort")):
        stored = yaml.safe_load((run.folder / "config.yaml").read_text())
        assert not stored.keys() & {"seed", "paper", "printed", "claims"}
        assert run.info.seed is None and "seed" not in (run.folder / "report.html").read_text()
    assert "Lying down." in Path("results/c/latest/report.html").read_text()
    assert cli("report").exit_code == 0


def test_a_cached_analysis_gives_the_same_files_under_another_name(cli):
    write_record("a", HEART.signal[:2500], 250)
    assert "1 computed" in cli("analyze", "a").stdout
    assert "1 cached" in cli("analyze", "a", "--name", "b").stdout
    first, second = (load_run(f"results/{name}").info.files for name in "ab")
    assert (first["beats.csv"], first["a.ann"]) == (second["beats.csv"], second["b.ann"])
    assert first.keys() ^ second.keys() == {"a.ann", "b.ann"}
