"""What the owner's word on a drafted boundary means for its defect. This needs the agent's lock; the word does not."""

from judge.checking.policy import drafts, stored_boundaries
from judge.config import Config
from judge.job import Job
from judge.records.states import DraftState
from judge.tracking.following import follow_all


def follow_drafts(job: Job, config: Config) -> None:
    """One that the owner has put in a file is accepted. Nothing stays open for one that is no longer in use."""
    settings = config.agent(job.agent)
    with job.begin() as db:
        if not (rows := drafts(db, job.agent)):
            return
        written = config.written_for(settings)
        for row in rows:
            if row.boundary in written and row.state is not DraftState.ACCEPTED:
                row.state, row.decided_by = DraftState.ACCEPTED, None
        follow_all(db, job.agent, config.boundaries_of(settings, stored_boundaries(db, job.agent)), job.now())
