"""Jobs, bad records, parts and the cluster."""

import gzip
import json
import multiprocessing
import operator
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, islice

import distributed
import filelock
import psutil
import pytest

from cypher.errors import InputError, WsdError
from tests.formats.samples import ABSTRACT, FILES, write
from tests.support import json_lines
from wsd import pipeline
from wsd.bulk import batches
from wsd.bulk.workers import in_workers, shared_out
from wsd.supervised.training import train


def lines(number, text=ABSTRACT):
    return "".join(json.dumps({"text": f"{text} {at}"}) + "\n" for at in range(number))


def parts(folder):
    return {str(it.relative_to(folder)): it.read_bytes() for it in folder.rglob("*.jsonl")}


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_DOCUMENTS", 3)
    monkeypatch.setattr(pipeline, "BATCH_DOCUMENTS", 3)


@pytest.mark.parametrize("to", ["out.csv", "out.json", "out.parquet"])
def test_jobs_give_the_same_bytes(to, disambiguate, small_batches, tmp_path):
    files = [write(tmp_path, "a.jsonl", lines(7) + "{\n" + lines(2)), *(write(tmp_path, name) for name in FILES)]
    options = ("--skip-bad", "--branch", "C")
    assert disambiguate(*files, *options, "--jobs", 2, to=to) == disambiguate(*files, *options, to=to)


def test_workers_that_start_early_are_used_and_ended(disambiguate, small_batches, tmp_path, monkeypatch):
    monkeypatch.setattr("wsd.cli.disambiguate._BYTES_A_WORKER", 1)
    monkeypatch.setattr("wsd.bulk.workers.Worker", None)  # No other can start.
    path = write(tmp_path, "a.jsonl", lines(12))
    assert disambiguate(path, "--jobs", 2) == disambiguate(path)
    with pytest.raises(InputError):
        disambiguate(path, "--jobs", 2, "--candidates", "no such term")
    assert not multiprocessing.active_children()


def test_jobs_in_python_give_the_same_results(sample, small_batches):
    texts = [f"{ABSTRACT} {'Mice. ' * at}" for at in range(10)]
    assert list(sample.disambiguate_all(iter(texts), jobs=2)) == list(sample.disambiguate_all(texts))


def test_a_corrected_sheet_trains_a_model_that_reaches_workers(disambiguate, small_batches, sample_home, tmp_path):
    rows = "".join(f"{at},Smith,mine,mine,{ABSTRACT} {at}\n" for at in range(8))
    path = write(tmp_path, "a.csv", f"id,name,concept,context,text\n{rows}")
    sheet = disambiguate(path, "--target", "cold", to="sheet.csv")
    (tmp_path / "sheet.csv").write_bytes(sheet.replace(b"D003139,Common Cold", b"D003080,Cold Temperature"))
    train(tmp_path / "sheet.csv", output=tmp_path / "model", home=sample_home)
    options = (path, "--target", "cold", "--model", tmp_path / "model")
    content = disambiguate(*options, "--jobs", 2)
    assert b"D003080" not in sheet
    assert [it["mentions"][0]["concept"] for it in json_lines(content.decode())] == ["D003080"] * 8
    disambiguate(*options, "--output-dir", tmp_path / "out", to=None)
    assert parts(tmp_path / "out") == {"a.csv.jsonl": content}


def test_adapting_says_that_it_takes_one_process(disambiguate, small_batches, tmp_path, caplog):
    path = write(tmp_path, "a.jsonl", lines(12))
    assert disambiguate(path, "--adapt", "--jobs", 2) == disambiguate(path, "--adapt") != disambiguate(path)
    assert "one process" in caplog.text


def test_workers_read_only_a_little_ahead_and_end_with_their_caller():
    before, numbers = set(psutil.Process().children()), count()
    answers = shared_out(str, numbers, 3)
    assert list(islice(answers, 20)) == list(map(str, range(20)))
    assert next(numbers) <= 35
    workers = [it for it in set(psutil.Process().children()) - before if "spawn_main" in " ".join(it.cmdline())]
    answers.close()
    assert [it.is_running() for it in workers] == [False, False]


def test_the_caller_is_one_of_the_jobs():
    first, *others = shared_out(operator.call, [os.getpid] * 6, 2)
    assert first == os.getpid()
    assert len({first, *others}) == 2


def test_large_items_and_answers_never_block_each_other():
    items = [str(at) * 2_000_000 for at in range(8)]
    assert list(shared_out(str, items, 2)) == sorted(in_workers(str, items, 2)) == items


def test_the_first_error_is_raised_though_the_caller_meets_a_later_one_sooner():
    with pytest.raises(ValueError, match="'first'"):
        list(shared_out(int, ["1", "first", "3", "second"], 2))


@pytest.mark.parametrize("spread", [shared_out, in_workers])
def test_a_workers_error_or_death_reaches_the_caller(spread):
    with pytest.raises(ValueError, match="invalid literal"):
        list(spread(int, ["1", "x"], 2))
    with pytest.raises(WsdError, match="ended early"):
        list(spread(operator.call, [int, partial(os._exit, 1)], 2))


def test_a_bad_record_stops_the_run_unless_it_is_skipped(disambiguate, small_batches, tmp_path, caplog):
    path = write(tmp_path, "a.jsonl", lines(4) + '\n{"text": secret}\n' + lines(1) + '{"id": 3}\n')
    with pytest.raises(InputError, match=r"a\.jsonl, line 6.*--skip-bad"):
        disambiguate(path, tmp_path / "absent.txt")
    assert list(tmp_path.iterdir()) == [path]
    assert [it["id"] for it in json_lines(disambiguate(path, "--skip-bad").decode())] == ["1", "2", "3", "4", "6"]
    assert [word in caplog.text for word in ("line 6", "line 8", "Skipped 2 bad", "secret")] == [True] * 3 + [False]


def test_a_file_that_is_cut_short_is_never_skipped(disambiguate, tmp_path):
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(lines(5000).encode())[:-20])
    with pytest.raises(InputError, match="cut short"):
        disambiguate(tmp_path / "a.jsonl.gz", "--skip-bad")


def test_output_never_replaces_a_file_of_an_input_folder(disambiguate, tmp_path):
    write(tmp_path, "in/a.txt", ABSTRACT)
    with pytest.raises(InputError, match="also an input"):
        disambiguate(tmp_path / "in", to="in/a.txt")
    with pytest.raises(InputError, match="inside the input"):
        disambiguate(tmp_path / "in", "--output-dir", tmp_path / "in/out", to=None)


def test_parts_resume_and_are_never_mixed(disambiguate, tmp_path, caplog):
    contents = {"in/a.ris": FILES["export.ris"], "in/b.jsonl": "{\n", "in/c/a.ris": FILES["export.ris"]}
    files = [write(tmp_path, name, content) for name, content in contents.items()]
    out = tmp_path / "out"

    def run(*options):
        disambiguate(tmp_path / "in", "--output-dir", out, *options, to=None)

    with pytest.raises(InputError, match="1 of 3 files"):
        run("--jobs", 2)
    assert "b.jsonl, line 1" in caplog.text
    assert parts(out) == dict.fromkeys(["a.ris.jsonl", "c/a.ris.jsonl"], disambiguate(files[0], to="one.jsonl"))
    done, left = (out / "a.ris.jsonl").stat(), write(out, ".b.jsonl.0123abcd.partial", "")
    files[1].write_text(lines(2))
    files[2].write_text(FILES["export.ris"] * 2)
    run()
    assert (out / "a.ris.jsonl").stat().st_ino == done.st_ino
    assert not left.exists()
    assert [parts(out)[name].count(b"\n") for name in sorted(parts(out))] == [2, 2, 4]
    with pytest.raises(InputError, match="other options"):
        run("--target", "cold")
    with filelock.FileLock(out / ".wsd/lock"), pytest.raises(WsdError, match="Another run"):
        run()
    with pytest.raises(InputError, match="share a part"):
        disambiguate(files[0], files[2], "--output-dir", out, to=None)


def test_a_closed_pipe_ends_quietly_and_a_signal_leaves_nothing(sample_home, tmp_path):
    command = [sys.executable, "-m", "wsd", "--home", sample_home.folder, "disambiguate", "--format", "jsonl"]
    path, pipes = write(tmp_path, "a.jsonl", lines(11_000)), {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command, path, "--jobs", "2"], **pipes) as process:
        assert json.loads(process.stdout.readline())["id"] == "1"
        process.stdout.close()
        assert process.stderr.read() == b""
    with subprocess.Popen([*command, "-o", tmp_path / "out"], stdin=subprocess.PIPE, **pipes) as process:
        until(lambda: list(tmp_path.glob("*.partial")))
        process.terminate()
        assert process.wait() == 128 + signal.SIGTERM
    assert list(tmp_path.iterdir()) == [path]


def test_a_cluster_loses_and_doubles_nothing_when_a_worker_is_killed(disambiguate, tmp_path, monkeypatch):
    for number in range(5):
        write(tmp_path, f"in/{number}.jsonl", lines(1500, f"{number} {ABSTRACT}"))
    write(tmp_path, "in/note.txt", ABSTRACT)
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path / "dask",
    )
    with cluster, ThreadPoolExecutor(1) as threads:
        monkeypatch.chdir(tmp_path)
        workers = [psutil.Process(nanny.pid) for nanny in cluster.workers.values()]

        def kill_a_writer():
            writers = until(lambda: [it for it in workers if any(".partial" in file.path for file in it.open_files())])
            writers[0].kill()

        killing = threads.submit(kill_a_writer)
        disambiguate("in", "--output-dir", "spread", "--scheduler", cluster.scheduler_address, to=None)
        killing.result()
    disambiguate("in", "--output-dir", "here", to=None)
    assert len(parts(tmp_path / "here")) == 6
    assert parts(tmp_path / "spread") == parts(tmp_path / "here")
    assert not list(tmp_path.rglob("*.partial"))
