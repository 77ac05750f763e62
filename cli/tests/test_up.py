"""Starting, stopping and upgrading the embedded server."""

import shutil
import signal
import subprocess

import psutil
import pytest

from hashfront import paths
from hashfront.domain.snapshot import read_snapshot, write_snapshot
from testing.command import PROGRAM, hashfront
from testing.server import eventually, small_files


def alive(processes):
    return [p for p in processes if p.is_running() and p.status() != psutil.STATUS_ZOMBIE]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_stop_leaves_no_process_and_the_next_start_goes_on(start_server, number):
    first = start_server("--workers", "1")
    first.upload(small_files("kept"))
    run_id = first.start("kept", "osu018")
    eventually(lambda: first.processes("cc1plus"))
    processes = first.processes()
    assert first.stop(number) == (0 if number == signal.SIGINT else -number)
    eventually(lambda: not alive(processes), 5)

    second = start_server("--workers", "1")
    assert second.finished(run_id)["outcome"] == "measured"
    assert second.stop(signal.SIGTERM) == 0


def test_two_stop_signals_at_once_end_it_quietly(start_server, capfd):
    process = start_server("--workers", "0").process
    # A stopped process gets both before it can handle either.
    for number in (signal.SIGSTOP, signal.SIGINT, signal.SIGTERM, signal.SIGCONT):
        process.send_signal(number)
    assert process.wait(timeout=60) == 0
    assert "Traceback" not in capfd.readouterr().err


def test_an_upgrade_loads_new_results_and_keeps_the_user_s(start_server, tmp_path):
    shutil.copytree(paths.DATA / "measured" / "jh-256-basic", tmp_path / "jh-256-basic")
    earlier = start_server("--workers", "0", HASHFRONT_SNAPSHOT=str(tmp_path))
    earlier.upload(small_files("kept"))
    before = earlier.items("results")
    assert {row["variant"] for row in before} == {"jh-256-basic"}
    earlier.stop()

    later = start_server("--workers", "0")
    assert later.items("results", variant="jh-256-basic") == before
    assert later.items("results", variant="sha-256-basic")
    assert not later.get("variants/kept")["shipped"]


def test_a_result_that_was_only_verified_again_keeps_its_link(start_server, tmp_path):
    def results(*runs):
        for run in runs:
            write_snapshot(tmp_path, run)
        server = start_server("--workers", "0", HASHFRONT_SNAPSHOT=str(tmp_path))
        found = {row["technology"]: row for row in server.items("results")}
        server.stop()
        return found

    ecp5, virtex6 = (
        next(
            run
            for run in read_snapshot(paths.DATA / "measured", technology)
            if run.variant == "jh-256-basic"
        )
        for technology in ("ecp5", "virtex6")
    )
    before = results(ecp5, virtex6)
    other_attempts = [attempt.model_copy(update={"steps": []}) for attempt in virtex6.attempts]
    after = results(
        virtex6.model_copy(update={"attempts": other_attempts}),
        ecp5.model_copy(update={"wrapper_hash": "of an edited script"}),
    )
    # That wrapper is not today's, so the result is stale.
    assert after["ecp5"] == before["ecp5"] | {"stale": True}
    assert after["virtex6"]["run_id"] != before["virtex6"]["run_id"]


def test_a_busy_port_or_folder_is_explained(server, tmp_path):
    port = server.url.rpartition(":")[2]
    assert "--port" in hashfront("up", "--port", port, "--data", tmp_path, status=2)
    assert "Another Hashfront" in hashfront("up", "--port", "0", "--data", server.data, status=2)


def test_an_api_that_dies_is_started_again_and_takes_nothing_along(idle_server):
    (api,) = idle_server.processes(argument="hashfront_cli.launcher.api")
    (valkey,) = idle_server.processes("valkey")
    api.kill()
    eventually(lambda: not alive([api]))
    assert idle_server.get("health")["status"] == "ok"
    assert alive([valkey])


@pytest.mark.parametrize("size", ["4k", "8m"])
def test_a_start_on_a_full_disk_says_so(tmp_path, size):
    """The disk is a small tmpfs, in a mount namespace."""
    script = 'mount -t tmpfs -o size=$1 tmpfs "$2" && exec "$0" up --port 0 --data "$2"'
    inside = ["unshare", "--map-root-user", "--mount", "sh", "-c", script]
    done = subprocess.run([*inside, PROGRAM, size, tmp_path], capture_output=True, text=True)
    assert (done.returncode, done.stderr[:17]) == (2, "The disk is full.")
