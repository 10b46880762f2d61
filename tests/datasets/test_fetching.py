import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import wfdb
from file_server import CUT, asked_for, publish

from ecgbench.datasets import fetching, registry, storage, transfers
from ecgbench.datasets.records import open_record, record_names
from ecgbench.datasets.rhythms import open_annotations
from ecgbench.errors import InputError
from ecgbench.papers.common.recordings import Recordings

SIGNAL = np.random.default_rng(0).bytes(12 * CUT)


@pytest.fixture
def mirror(server):
    """The served folder of a two-file qtdb."""
    folder = server.root / "qtdb" / "1.0.0"
    folder.mkdir(parents=True)
    files = {"sel1.hea": b"header", "sel1.dat": b"signal", "../escape.dat": b"no"}
    for name, content in files.items():
        (folder / name).write_bytes(content)
    publish(folder, files)
    return folder


@pytest.fixture
def large(mirror):
    (mirror / "sel1.dat").write_bytes(SIGNAL)
    publish(mirror, ["sel1.hea", "sel1.dat"])


@pytest.fixture
def svdb(server):
    """The served folder of three readable records."""
    folder = server.root / "svdb" / "1.0.0"
    folder.mkdir(parents=True)
    for name in ("80", "800", "801"):
        signal = np.sin(np.arange(1280) / int(name))[:, None]
        wfdb.wrsamp(name, 128, ["mV"], ["II"], signal, fmt=["16"], write_dir=str(folder))
        wfdb.wrann(name, "atr", np.array([100, 200]), ["N", "N"], write_dir=str(folder))
    publish(folder, [file.name for file in folder.iterdir()])
    return folder


def go_offline(monkeypatch, unused):
    """Point the mirror at a port of ours on which nothing listens."""
    unused.bind(("127.0.0.1", 0))
    monkeypatch.setenv("ECGBENCH_MIRROR", f"http://127.0.0.1:{unused.getsockname()[1]}")


def starts(server):
    return [start for name, start in server.gets if name == "sel1.dat"]


def test_fetch_downloads_the_wanted_files_and_repairs_damage(mirror, cli, tmp_path):
    assert cli("data", "fetch", "qtdb").exit_code == 0
    folder = storage.locate("qtdb")
    assert sorted(p.name for p in (tmp_path / "cache/data").rglob("*.dat")) == ["sel1.dat"]
    assert "present" in cli("data", "list").stdout
    (folder / "sel1.dat").write_bytes(b"sig")
    cli("data", "fetch", "qtdb")
    assert (folder / "sel1.dat").read_bytes() == b"signal"
    assert not any((tmp_path / "data").iterdir())


def test_a_wrong_checksum_leaves_the_dataset_missing(mirror, cli):
    (mirror / "sel1.dat").write_bytes(b"forged")
    result = cli("data", "fetch", "qtdb")
    assert result.exit_code == 2
    assert "sel1.dat: its checksum is wrong" in result.stderr.splitlines()[-1]
    assert not list(Path("cache/data").rglob("sel1.dat*"))
    assert storage.locate("qtdb") is None


def test_a_checksum_list_that_differs_from_the_pinned_one_is_refused(mirror, refused, monkeypatch):
    monkeypatch.setitem(registry.DATASETS, "qtdb", registry.DATASETS["qtdb"]._replace(pin="0" * 64))
    assert "SHA256SUMS.txt: its checksum is wrong" in refused("data", "fetch", "qtdb")


def test_missing_data_says_how_to_get_it(mirror, refused):
    message = refused("run", "identity/table2")
    assert "HTTP 404" in message
    assert "ecgbench data fetch mitdb" in message


def test_a_generated_dataset_is_written_once_for_each_version(monkeypatch):
    calls = []

    def write(folder):
        calls.append(folder)
        (folder / "inner").mkdir()
        (folder / "inner" / "a.csv").write_text("1")

    for version in ("1", "1", "2"):
        dataset = registry.Dataset("ours", "Ours", generate=write, version=version)
        monkeypatch.setitem(registry.DATASETS, "ours", dataset)
        folder = fetching.obtain("ours")
        assert (folder.name, (folder / "inner/a.csv").read_text()) == (f"ours-{version}", "1")
    assert len(calls) == 2

    (folder / "inner" / "mine.csv").touch()
    monkeypatch.delitem(registry.DATASETS, "ours")  # clearing the cache loads no plugin
    names = [file.name for file in storage.downloaded_files()]
    assert sorted(names) == sorted([".complete", ".ecgbench", ".lock", "a.csv"] * 2)


def test_only_our_own_files_of_a_download_are_listed(mirror):
    folder = fetching.fetch("qtdb")
    ours = sorted(folder.iterdir())
    (folder / "notes.txt").touch()
    assert storage.downloaded_files() == ours


def test_only_the_files_that_are_read_are_fetched(svdb, server, cli):
    Recordings(name="svdb", records=["800"]).open()
    assert asked_for(server) == ["800.dat", "800.hea", "SHA256SUMS.txt"]
    assert "partial" in cli("data", "list").stdout
    assert len(open_annotations("svdb", "801").read().times) == 2
    assert asked_for(server) == ["801.atr", "801.hea"]
    Recordings(name="svdb", without=["80"]).open("atr")
    assert asked_for(server) == ["800.atr", "801.dat"]
    assert storage.locate("svdb") is None
    assert cli("data", "fetch", "svdb").exit_code == 0
    assert asked_for(server) == ["80.atr", "80.dat", "80.hea"]
    assert storage.locate("svdb")


def test_a_partial_dataset_gives_the_same_names_and_hashes_in_silence(svdb, capsys):
    assert record_names("svdb") == record_names(str(svdb))
    ours, theirs = (open_record(source, "800", annotator="atr") for source in ("svdb", str(svdb)))
    assert ours.identity() == theirs.identity()
    assert capsys.readouterr() == ("", "")


def test_a_misspelt_record_is_refused_before_any_is_fetched(svdb, server):
    with pytest.raises(InputError, match="no record '8011'; did you mean '801'"):
        Recordings(name="svdb", records=["800", "8011"]).open()
    assert asked_for(server) == ["SHA256SUMS.txt"]


def test_a_provided_dataset_is_never_added_to(svdb, server):
    Path("data/svdb").mkdir()
    with pytest.raises(InputError, match="holds no WFDB records"):
        open_record("svdb", "800")
    assert not server.gets


def test_workers_with_an_empty_cache_fetch_their_record_once(svdb, server, monkeypatch, tmp_path):
    record = open_record("svdb", "800")
    expected, first = record.read().values, asked_for(server)
    monkeypatch.setenv("ECGBENCH_CACHE", str(tmp_path / "elsewhere"))
    with ThreadPoolExecutor(4) as pool:
        for signal in pool.map(lambda _: record.read(), range(4)):
            np.testing.assert_array_equal(signal.values, expected)
    assert asked_for(server) == first


def test_offline_what_is_here_works_and_the_rest_is_one_error(svdb, refused, waits, monkeypatch):
    open_record("svdb", "800")
    with socket.socket() as unused:
        go_offline(monkeypatch, unused)
        assert open_record("svdb", "800").length == 1280
        for name in ("svdb", "mitdb", "silverbox"):
            assert "no answer. Try again when online" in refused("data", "fetch", name)
    assert not waits


@pytest.mark.parametrize(("tells_sizes", "amount"), [(True, ", 786.4 kB"), (False, "")])
def test_the_size_comes_first_and_then_progress(large, server, cli, tells_sizes, amount):
    server.tells_sizes = tells_sizes
    first, *_, last = cli("data", "fetch", "qtdb").stderr.splitlines()
    assert first == f"Downloading qtdb: 2 files{amount}"
    assert last.endswith("qtdb: 2/2 files, 786.4 kB")
    assert not cli("data", "fetch", "qtdb").stderr


def test_limits_and_server_errors_are_waited_out(mirror, server, cli, waits):
    server.troubles["SHA256SUMS.txt"] = [(429, {"Retry-After": "7"})]
    server.troubles["sel1.dat"] = [(500,), (503, {"Retry-After": "soon"}), (429,)]
    result = cli("data", "fetch", "qtdb")
    assert (result.exit_code, waits) == (0, [7, 1, 2, 4])
    assert "sel1.dat: HTTP 503; trying again in 2 s" in result.stderr


@pytest.mark.parametrize(
    ("trouble", "retries"), [((503,), 8), ((403,), 0), ((429, {"Retry-After": "3600"}), 0)]
)
def test_patience_has_an_end(mirror, server, waits, trouble, retries):
    server.troubles["sel1.dat"] = [trouble] * 20
    with pytest.raises(InputError, match=f"sel1.dat: HTTP {trouble[0]}"):
        fetching.fetch("qtdb")
    assert len(waits) == retries


def test_stalls_are_retried(large, server, monkeypatch):
    monkeypatch.setattr(transfers, "READ_TIMEOUT", 0.3)
    server.troubles.update({"SHA256SUMS.txt": ["silence"], "sel1.dat": ["stall"]})
    assert (fetching.fetch("qtdb") / "sel1.dat").read_bytes() == SIGNAL
    assert CUT in starts(server)


def test_a_file_that_grows_is_resumed_however_often_it_is_cut(large, server):
    server.troubles["sel1.dat"] = ["cut"] * 10
    assert (fetching.fetch("qtdb") / "sel1.dat").read_bytes() == SIGNAL
    assert starts(server) == [i * CUT for i in range(11)]


def test_a_cut_file_starts_again_where_the_server_does_not_resume(large, server):
    server.resumes, server.troubles["sel1.dat"] = False, ["cut"]
    assert (fetching.fetch("qtdb") / "sel1.dat").read_bytes() == SIGNAL
    assert starts(server) == [0, 0]


@pytest.fixture
def unfinished(large, server):
    server.troubles["sel1.dat"] = ["cut", (403,)]
    with pytest.raises(InputError):
        fetching.fetch("qtdb")
    server.gets.clear()
    return Path("cache/data/qtdb/sel1.dat.part")


@pytest.mark.parametrize(
    ("left", "expected"),
    [(SIGNAL[:CUT], [CUT]), (b"damage", [6, 0]), (SIGNAL, [len(SIGNAL)])],
    ids=["cut", "damaged", "whole"],
)
def test_the_next_command_resumes(unfinished, server, left, expected):
    unfinished.write_bytes(left)
    assert (fetching.fetch("qtdb") / "sel1.dat").read_bytes() == SIGNAL
    assert starts(server) == expected


def test_clearing_takes_unfinished_and_earlier_files_and_no_others(unfinished, svdb, cli):
    open_record("svdb", "800")
    open_record("svdb", "801")
    mine = [unfinished.with_name("mine.part"), Path("cache/data/svdb/80.atr")]
    for file in mine:
        file.touch()
    assert cli("cache", "clear", "--datasets").exit_code == 0
    assert sorted(Path("cache/data").glob("*/*")) == mine


def test_a_cache_that_cannot_be_written_still_gives_the_made_up_data(monkeypatch):
    Path("file").touch()  # not even root can make a folder below it
    monkeypatch.setenv("ECGBENCH_CACHE", "file/cache")
    assert open_record("synthetic", "synthetic1").length == 30_000
    with pytest.raises(InputError, match=r"read-only.*set ECGBENCH_CACHE"):
        open_record("svdb", "800")
