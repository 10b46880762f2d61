import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ecgbench.datasets import registry


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A loopback server that holds a two-file qtdb."""
    folder = tmp_path / "served" / "qtdb" / "1.0.0"
    folder.mkdir(parents=True)
    files = {"sel1.hea": b"header", "sel1.dat": b"signal", "../escape.dat": b"no"}
    for name, content in files.items():
        (folder / name).write_bytes(content)
    listing = "".join(f"{hashlib.sha256(c).hexdigest()} {name}\n" for name, c in files.items())
    (folder / "SHA256SUMS.txt").write_text(listing)

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(Quiet, directory=tmp_path / "served")
    ) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        monkeypatch.setenv("ECGBENCH_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield folder
        server.shutdown()


def test_fetch_downloads_the_wanted_files_and_repairs_damage(mirror, cli, tmp_path):
    assert cli("data", "fetch", "qtdb").exit_code == 0
    folder = registry.locate("qtdb")
    assert sorted(p.name for p in (tmp_path / "cache/data").rglob("*.dat")) == ["sel1.dat"]
    assert "present" in cli("data", "list").stdout
    (folder / "sel1.dat").write_bytes(b"sig")
    cli("data", "fetch", "qtdb")
    assert (folder / "sel1.dat").read_bytes() == b"signal"
    assert not any((tmp_path / "data").iterdir())


def test_a_wrong_checksum_leaves_the_dataset_missing(mirror, refused):
    (mirror / "sel1.dat").write_bytes(b"forged")
    assert "sel1.dat: its checksum is wrong" in refused("data", "fetch", "qtdb")
    assert registry.locate("qtdb") is None


def test_a_checksum_list_that_differs_from_the_pinned_one_is_refused(mirror, refused, monkeypatch):
    monkeypatch.setitem(registry.DATASETS, "qtdb", registry.DATASETS["qtdb"]._replace(pin="0" * 64))
    assert "SHA256SUMS.txt: its checksum is wrong" in refused("data", "fetch", "qtdb")


def test_missing_data_says_how_to_get_it(mirror, refused):
    message = refused("run", "identity/table2")
    assert "HTTP 404" in message
    assert "ecgbench data fetch mitdb" in message


@pytest.mark.parametrize("name", ["mitdb", "nstdb", "ecgiddb"])
def test_pins_match_the_publishers_lists(name, real_data, tmp_path):
    real_data(name)
    copy = tmp_path / "list"
    copy.write_bytes((registry.locate(name) / "SHA256SUMS.txt").read_bytes())
    assert len(registry._listed(registry.DATASETS[name], copy)) in (144, 6, 620)


def test_a_generated_dataset_is_written_once_for_each_version(monkeypatch):
    calls = []

    def write(folder):
        calls.append(folder)
        (folder / "inner").mkdir()
        (folder / "inner" / "a.csv").write_text("1")

    for version in ("1", "1", "2"):
        dataset = registry.Dataset("ours", "Ours", generate=write, version=version)
        monkeypatch.setitem(registry.DATASETS, "ours", dataset)
        folder = registry.obtain("ours")
        assert (folder.name, (folder / "inner/a.csv").read_text()) == (f"ours-{version}", "1")
    assert len(calls) == 2

    (folder / "inner" / "mine.csv").touch()
    monkeypatch.delitem(registry.DATASETS, "ours")  # clearing the cache loads no plugin
    names = [file.name for file in registry.downloaded_files()]
    assert sorted(names) == sorted([".complete", ".ecgbench", ".lock", "a.csv"] * 2)


def test_only_our_own_files_of_a_download_are_listed(mirror):
    folder = registry.fetch("qtdb")
    ours = sorted(folder.iterdir())
    (folder / "notes.txt").touch()
    assert registry.downloaded_files() == ours
    (folder / registry.OURS).write_text("")  # as older versions left it
    assert registry.downloaded_files() == ours


def test_a_flat_dataset_drops_the_publishers_folders(mirror, monkeypatch):
    (mirror / "inner").mkdir()
    (mirror / "sel1.dat").rename(mirror / "inner/sel1.dat")
    listing = mirror / "SHA256SUMS.txt"
    listing.write_text(listing.read_text().replace("sel1.dat", "inner/sel1.dat"))
    flat = registry.DATASETS["qtdb"]._replace(pattern="inner/.*", flat=True)
    monkeypatch.setitem(registry.DATASETS, "qtdb", flat)
    assert (registry.fetch("qtdb") / "sel1.dat").read_bytes() == b"signal"
