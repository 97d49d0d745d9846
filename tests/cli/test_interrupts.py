"""Ctrl-C, SIGTERM, SIGKILL and checkpoints."""

import json
import os
import signal
import time

from support import FOR_EVER, CaromTest


class Interrupts(CaromTest):
    def temporary_files(self):
        return [name for name in self.files() if name.startswith(".")]

    def assert_on_the_trajectory(self, name):
        """The save goes on as if the run from gas.json had never stopped."""
        until = "--until", self.report(name, "--collisions", 0)["time"] + 1
        resumed, unbroken = self.report(name, *until), self.report("gas.json", *until)
        self.assertEqual(resumed["state_hash"], unbroken["state_hash"])

    def test_signal_stops_cleanly(self):
        self.gas()
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            with self.subTest(number.name):
                save = self.folder / f"{number.name}.json"
                files = "--save", save, "--checkpoint", 0.001, "--events", "log.csv"
                process = self.start(
                    *("run", "gas.json", "--json", *FOR_EVER, *files),
                    preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
                )
                self.wait_for(save.exists, process)
                process.send_signal(number)
                report = json.loads(self.finish(process, 130)[0])

                self.assertEqual(report["stop_reason"], "interrupted")
                saved = self.report(save, "--collisions", 0)
                self.assertEqual(saved["state_hash"], report["state_hash"])
                collisions = report["ball_collisions"] + report["wall_collisions"]
                self.assertEqual(len(self.read_csv("log.csv")), collisions)
                self.assertEqual(self.temporary_files(), [])
                self.assert_on_the_trajectory(save)

    def test_signal_while_waiting_for_input(self):
        os.mkfifo(self.folder / "pipe")
        process = self.start("run", "pipe")
        with open(self.folder / "pipe", "w"):
            process.send_signal(signal.SIGINT)
            self.finish(process, 130)

    def test_second_ctrl_c_ends_a_stuck_run(self):
        os.mkfifo(self.folder / "pipe")
        process = self.start("run", self.gas(1000), *FOR_EVER, "--events", "pipe")
        with open(self.folder / "pipe", "rb", buffering=0) as pipe:
            pipe.read(1)  # and no more, so the log can never be finished

            def interrupted():
                process.send_signal(signal.SIGINT)
                time.sleep(0.05)
                return process.poll() is not None

            self.wait_for(interrupted, process)
            self.assertEqual(self.finish(process, 130), ("", ""))

    def test_kill_during_a_checkpoint(self):
        self.gas(1000)
        for attempt in range(3):
            save = self.folder / f"{attempt}.json"
            files = "--save", save, "--checkpoint", 1e-6, "--events", "log.csv"
            process = self.start("run", "gas.json", *FOR_EVER, *files)
            self.wait_for(save.exists, process)
            self.wait_for(
                lambda: any(name.endswith(".json") for name in self.temporary_files()),
                process,
            )
            process.kill()
            self.finish(process, -signal.SIGKILL)
            self.assert_on_the_trajectory(save)
            self.assertTrue(self.read("log.csv").startswith("time,"))
            for name in self.temporary_files():
                (self.folder / name).unlink()

    def test_checkpoints_leave_the_trajectory_alone(self):
        run = self.gas(), "--collisions", 50_000
        self.carom("run", *run, "--save", "plain.json")
        self.carom("run", *run, "--save", "checkpointed.json", "--checkpoint", 1e-6)
        self.assertEqual(self.read("checkpointed.json"), self.read("plain.json"))
