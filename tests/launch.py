"""Two CPU processes on loopback, each started by `accelerate launch` as if it were a host."""

import os
import socket
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def launch(script, *arguments):
    """The exit codes."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "accelerate.commands.launch", "--cpu", "--num_machines=2", "--num_processes=2"]
    command += ["--main_process_ip=127.0.0.1", f"--main_process_port={port}"]
    environment = os.environ | {"PYTHONPATH": str(ROOT), "OMP_NUM_THREADS": "1", "WORLD_SIZE": "2"}
    processes = [
        subprocess.Popen(
            [*command, f"--machine_rank={rank}", script, *map(str, arguments)], env=environment | {"RANK": str(rank)}
        )
        for rank in range(2)
    ]
    try:
        return [process.wait(180) for process in processes]
    finally:
        for process in processes:
            process.kill()
