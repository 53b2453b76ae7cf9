"""Kill rounds at random moments, and after each kill hold the database against what really happened.

python -m benchmarks.kills [--kills 200] [--seed 1]

A story runs from a defect to its proved fix, the greens and a relapse, on logs and a prompt file or on the
ElevenLabs and Resend stand-ins in turn. The exit code is 1 if an invariant broke.
"""

import argparse
import os
import random
import signal
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.faults import invariants
from tests.faults.rig import Rig
from tests.world import ASKING, INSTEAD, INVENTED, ORDINARY

KILLS_IN_A_ROW = 4


def story(rig: Rig) -> Iterator[str]:
    """Sets the scene for each round, and names it."""
    rig.go_to("new")
    yield "repair"
    assert INSTEAD in rig.live
    rig.customers(*ASKING, *ORDINARY)
    yield "green"
    # The repair's own publish is a sliver of its round, so this one does nothing else.
    rig.go_to("proved")
    yield "publish"
    assert INSTEAD in rig.live
    rig.customer(ASKING[0], INVENTED)
    yield "relapse"


def killed_after(rig: Rig, seconds: float) -> bool:
    """False if the round ended first."""
    process = rig.start()
    time.sleep(seconds)
    os.kill(process, signal.SIGKILL)
    return os.WIFSIGNALED(os.waitpid(process, 0)[1])


def durations(rig: Rig) -> dict[str, float]:
    taken = {}
    for scene in story(rig):
        start = time.monotonic()
        rig.forked_round(ExitStack)
        taken[scene] = time.monotonic() - start
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    chance, kills = random.Random(options.seed), Counter[str]()
    with ExitStack() as stack:
        rigs = [Rig(Path(stack.enter_context(TemporaryDirectory())), kind, stack) for kind in ("local", "hosted")]
        taken: dict[Rig, dict[str, float]] = {}
        for rig in cycle(rigs):
            # Nothing here may touch a real database, mailbox or monitor.
            with patch.dict(os.environ, rig.environment | {"NO_PROXY": "*"}, clear=True):
                taken[rig] = taken.get(rig) or durations(rig)
                for scene in story(rig):
                    for _ in range(min(KILLS_IN_A_ROW, options.kills - kills.total())):
                        if not killed_after(rig, chance.uniform(0, taken[rig][scene])):
                            break
                        kills[scene] += 1
                        invariants.check(rig, settled=False)
                    invariants.recover(rig)
            print(f"{kills.total()} kills", file=sys.stderr)
            if kills.total() >= options.kills:
                break
    print(f"Every invariant held after {kills.total()} kills, by round: {dict(kills)}")


if __name__ == "__main__":
    main()
