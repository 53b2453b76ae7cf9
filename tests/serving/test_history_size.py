"""A round's cost does not grow with the history. It is counted in SQLite's own steps, which no busy machine blurs."""

from itertools import count

from sqlalchemy import event

from judge.round import run_round
from tests.serving.support import judge_of
from tests.world import INVENTED

MAIL = (
    "From {0} Tue Mar 17 10:30:00 2026\nFrom: {0}\nTo: {1}\nMessage-ID: <{2}@example.com>\nSubject: Visit {2}\n"
    "Date: Tue, 17 Mar 2026 10:30:00 +0000\n\nHello.\n\n"
)


def test_a_round_takes_no_more_steps_after_a_long_history(world):
    world.configure("never")
    config = world.config.read_text().replace('path = "logs"', 'path = "logs", agent = "desk@example.com"')
    # Threads would share out the writes of spend differently from run to run.
    config = config.replace("[model]\n", "[model]\nconcurrency = 1\n")
    world.config.write_text(f'[judge]\nkeep_transcripts = "90d"\n{config}')
    world.openai.on["review"] = lambda _: {"verdict": "dismissed", "reason": "It was given."}
    numbers, steps = count(), []

    def steps_for(conversations):
        with (world.log.parent / "desk.mbox").open("a") as mailbox:
            for _ in range(conversations):
                world.write("Your number?", INVENTED)
                mailbox.write(MAIL.format("desk@example.com", f"c{(n := next(numbers))}@example.com", n))
        steps.clear()
        (summary,) = run_round(judge)
        assert summary.checked == 2 * conversations and not summary.problems
        return len(steps)

    with judge_of(world) as judge:
        event.listen(judge.store.engine, "checkout", lambda db, *_: db.set_progress_handler(lambda: steps.append(1), 1))
        _, early, _, late = map(steps_for, (2, 2, 50, 2))
    # Any query that walked the history would add several steps for each of its rows.
    assert late - early < 100
