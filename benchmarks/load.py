"""Whole rounds under load, on SQLite, with the core pack, against an instant stand-in model in another process.

python benchmarks/load.py [volume] [history] [agents] [month] [limits] [--scale 0.1]

Each line of output is a figure beside its target. The exit code is 1 if one is missed.
The volume run needs 2 GB of temporary disk.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import load_limits
import load_rounds
from business import Figure
from speed import instant_model

_OUTSIDE = ("JUDGE_", "RESEND_", "OPENAI_", "CREDENTIALS_", "NOTIFY_")

Run = Callable[[Path, str, float], Iterator[Figure]]
RUNS: dict[str, Run] = {
    "volume": load_rounds.volume,
    "history": load_rounds.history,
    "agents": load_rounds.agents,
    "month": load_rounds.month,
    "limits": load_limits.limits,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("runs", nargs="*", metavar="RUN", help="default: all")
    parser.add_argument("--scale", type=float, default=1, help="a share of the full size, for a quick look")
    options = parser.parse_args()
    if unknown := set(options.runs) - set(RUNS):
        parser.error(f"there is no run {min(unknown)!r}; choose from {', '.join(RUNS)}")
    # Nothing here may touch a real database, mailbox or monitor.
    for name in [name for name in os.environ if name.startswith(_OUTSIDE)]:
        del os.environ[name]
    os.environ["NO_PROXY"] = os.environ["no_proxy"] = "127.0.0.1"
    missed = False
    with instant_model() as url:
        for name in options.runs or RUNS:
            with tempfile.TemporaryDirectory() as folder:
                for figure in RUNS[name](Path(folder), url, options.scale):
                    print(f"{name:<8}{'MISSED' if not figure.met else '':<7}{figure.text}", flush=True)
                    missed |= not figure.met
    return missed


if __name__ == "__main__":
    sys.exit(main())
