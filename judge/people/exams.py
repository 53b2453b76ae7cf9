"""Setting the model its exams, on request."""

from judge.agent import Agent
from judge.checking import errand_exam
from judge.checking.exam import Marks
from judge.checking.examine import examine
from judge.job import Progress, unwatched


def sit(agent: Agent, again: bool, progress: Progress = unwatched) -> dict[str, Marks]:
    """Marks by boundary, and on errands for an agent that can be replayed."""
    marks = examine(agent.job, agent.checker, again, progress)
    if agent.platform and (models := agent.checker.models):
        marks[errand_exam.NAME] = errand_exam.examine_on_errands(agent.job, models, again)
    return marks
