"""A real Dask scheduler and workers, on loopback."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress

import pytest
from distributed import Client

import panlex_mwe as pm

pytestmark = pytest.mark.xdist_group("cluster")


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self, *arguments, **environment):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *arguments, *local]
        self.processes.append(
            subprocess.Popen(command, cwd=self.folder, env=os.environ | environment)
        )
        return self.processes[-1]

    def start_scheduler(self):
        self.start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        for _ in range(1200):
            with suppress(OSError, ValueError):
                self.address = json.loads((self.folder / "scheduler.json").read_text())["address"]
                return
            time.sleep(0.1)
        pytest.fail("the scheduler did not start")

    def add_worker(self, **environment):
        worker = self.start("worker", self.address, "--no-nanny", "--nthreads", "1", **environment)
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(len(self.processes) - 1, timeout=120)
        return worker


@pytest.fixture
def cluster(tmp_path):
    cluster = Cluster(tmp_path)
    try:
        cluster.start_scheduler()
        yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()


def test_two_workers_equal_one_process_also_when_one_is_killed(demo, cluster, tmp_path):
    cluster.add_worker(PANLEX_DB=str(shutil.copy(demo.path, tmp_path / "own copy.duckdb")))
    victim = cluster.add_worker()
    expected = pm.score_all(demo)
    assert pm.score_all(demo, scheduler=cluster.address).equals(expected)

    def kill_midway(step, done, total):
        if 0 < done < total:
            victim.kill()

    assert pm.score_all(demo, scheduler=cluster.address, progress=kill_midway).equals(expected)
    assert victim.wait(10) < 0


def test_a_worker_with_another_database_is_refused(demo, tiny_db, cluster, cli):
    cluster.add_worker(PANLEX_DB=str(tiny_db))
    ran = cli("score", "--demo", "--all", "--scheduler", cluster.address)
    ran.fails(1, "different database", tiny_db.name)
