"""The command in a process of its own, which is killed, interrupted or short of disk."""

import resource
import signal
import subprocess
import sys

COMMAND = [sys.executable, "-m", "panlex_mwe"]

_SIGNALLED = """
import os, pkgutil, signal, sys, time
stage, name = sys.argv.pop(1), sys.argv.pop(1)
owner, _, function = stage.rpartition(".")
def fault(*_, **__):
    os.kill(os.getpid(), signal.Signals[name])
    time.sleep(0.5)
    raise RuntimeError("the signal was ignored")
signal.signal(signal.SIGINT, signal.default_int_handler)
owner = pkgutil.resolve_name(owner)
getattr(owner, function)
setattr(owner, function, fault)
from panlex_mwe.cli.main import main
main()
"""


def run(*arguments, command=COMMAND, **options):
    return subprocess.run(
        [*command, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options
    )


def run_until(stage, signal_name, *arguments):
    """The signal arrives as the function called `stage` starts."""
    ran = run(*arguments, command=[sys.executable, "-c", _SIGNALLED, stage, signal_name])
    assert "Traceback" not in ran.stderr
    assert ran.returncode == (-signal.SIGKILL if signal_name == "SIGKILL" else 130), ran.stderr


def run_with_full_disk(room, *arguments):
    """No file can grow beyond `room` bytes, which fails a write as a full disk does."""
    ran = run(
        *arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    assert "Traceback" not in ran.stderr
    assert ran.returncode == 1, ran.stderr
    assert ran.stderr.splitlines()[-1].startswith("error: cannot write"), ran.stderr
