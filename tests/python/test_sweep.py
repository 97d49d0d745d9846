import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import carom
import cloudpickle
import distributed
import numpy as np
import pandas
import pytest

cloudpickle.register_pickle_by_value(sys.modules[__name__])  # As if these functions were a notebook's.
GRID = {"fraction": np.array([0.1, 0.3, 0.5]), "balls": 36}


def gas(fraction, balls, seed):
    """Files in the working folder make it fail, and count its calls."""
    name = f"{fraction}-{seed}"
    with open("calls", "a") as calls:
        calls.write(f"{name}\n")
    if os.path.exists(f"raise-{name}"):
        raise RuntimeError("as planned")
    if os.path.exists(f"die-{name}"):
        os.remove(f"die-{name}")
        os.kill(os.getpid(), signal.SIGKILL)
    world = carom.make_gas(balls, fraction, seed=seed)
    meter = carom.Meter(world, "pressure")
    meter.advance(until=100)
    return {"pressure": meter.results().pressure, "x": world.positions[0, 0], "state_hash": world.state_hash}


def calls():
    names = Path("calls").read_text().split()
    os.remove("calls")
    return sorted(names)


def test_failures_are_reported_and_only_they_are_done_again(capsys):
    Path("raise-0.1-2").touch()
    Path("die-0.3-1").touch()
    with pytest.warns(carom.Notice, match="(?s)2 of 6 runs failed.*Traceback"):
        table = carom.sweep(gas, GRID, seeds=2, store="runs", workers=2)
    assert "6 of 6 runs, 2 failed" in capsys.readouterr().err
    assert list(table) == [
        "fraction",
        "balls",
        "seed",
        "pressure",
        "pressure_error",
        "x",
        "state_hash",
        "error",
    ]
    assert table["error"].notna().tolist() == [False, True, True, False, False, False]
    assert table["error"][1] == "RuntimeError: as planned" and "died" in table["error"][2]
    assert len(calls()) == 6

    os.remove("raise-0.1-2")
    table = carom.sweep(gas, GRID, seeds=3, store="runs", workers=1)
    assert calls() == ["0.1-2", "0.1-3", "0.3-1", "0.3-3", "0.5-3"]
    assert not list(Path("runs").glob("*.txt"))
    for row in table.itertuples():
        expected = gas(row.fraction, 36, row.seed)
        assert (row.state_hash, row.pressure) == (expected["state_hash"], expected["pressure"].value)

    calls()
    next(Path("runs").glob("*-*.json")).write_text("{")
    with pytest.warns(carom.Notice, match="damaged"):
        assert carom.sweep(gas, GRID, seeds=3, store="runs").equals(table)
    assert len(calls()) == 1


def loopback_cluster(workers, threads, **scheduler):
    # With no dashboard address at all, the scheduler would listen on every interface.
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=threads,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False, **scheduler},
    )


def crash_beside_others(x):
    """Run 1 always crashes. The others wait until it has done so beside them twice, and so die with it."""
    if x == 1:
        with open("crashes", "a") as crashes:
            crashes.write(f"{os.getpid()}\n")
        os.kill(os.getpid(), signal.SIGKILL)
    while (
        not os.path.exists("crashes")
        or len(set(Path("crashes").read_text().split()) - {str(os.getpid())}) < 2
    ):
        time.sleep(0.01)
    return x * x


def test_on_dask_only_the_run_that_kills_its_worker_fails():
    with loopback_cluster(workers=1, threads=3, allowed_failures=1) as cluster:
        with distributed.Client(cluster) as client, pytest.warns(carom.Notice, match="1 of 3 runs failed"):
            table = carom.sweep(crash_beside_others, {"x": [0, 1, 2]}, client=client)
    assert table["result"].dropna().tolist() == [0, 4] and "KilledWorker" in table["error"][1]


def test_dask_survives_a_killed_worker_and_equals_the_local_result():
    local = carom.sweep(gas, GRID, seeds=3, workers=2)
    calls()
    Path("die-0.3-2").touch()
    with loopback_cluster(workers=2, threads=1) as cluster:
        with distributed.Client(cluster) as client:
            assert len(set(client.run(os.getpid).values()) - {os.getpid()}) == 2
            remote = carom.sweep(gas, GRID, seeds=3, store="runs", client=client)
    assert calls().count("0.3-2") == 2
    pandas.testing.assert_frame_equal(remote, local, check_exact=True)
    assert carom.sweep(gas, GRID, seeds=3, store="runs").equals(local) and not os.path.exists("calls")


SCRIPT = """
import os, pathlib, carom

def run(until):
    pathlib.Path(f"started-{until}-{os.getpid()}").touch()
    return carom.load("gas").advance(until).ball_collisions

if __name__ == "__main__":
    carom.sweep(run, {"until": [1, 10**9, 2]}, store="runs", workers=1)
"""


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_ended_sweep_keeps_its_runs_and_leaves_no_worker(ending):
    Path("script.py").write_text(SCRIPT)
    with subprocess.Popen([sys.executable, "script.py"], stderr=subprocess.PIPE) as process:
        try:
            wait_for(
                lambda: list(Path().glob("started-1000*")) and len(list(Path().glob("runs/*.json"))) == 2
            )
        finally:
            process.send_signal(ending)
        process.communicate(timeout=60)  # The pipe stays open as long as any worker lives.
    assert not list(Path().glob("started-2-*"))


def test_a_script_may_be_piped_and_a_file_must_guard_its_sweep():
    script = "import carom; print(carom.sweep(lambda x: x * x, {'x': [3]})['result'][0])"
    assert subprocess.check_output([sys.executable], input=script, text=True) == "9\n"
    Path("script.py").write_text(script)
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert "a worker process could not start" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    "grid, message",
    [
        ({"fraction": [], "balls": 9}, "fraction has no values"),
        ({"fraction": [0.1, 0.1], "balls": 9}, "a value twice"),
        ({"fraction": [object()], "balls": 9}, "fraction: a sweep stores numbers"),
        ({"fraktion": [0.1], "balls": 9}, "cannot be called with fraktion"),
    ],
)
def test_a_bad_grid_is_refused_before_any_run(grid, message):
    with pytest.raises((carom.Error, TypeError), match=message):
        carom.sweep(gas, grid, seeds=1, store="runs")
    assert not os.listdir()
