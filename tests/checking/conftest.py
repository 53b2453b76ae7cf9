from contextlib import ExitStack

import pytest

from boundaries.grounds import Facts
from judge.checking.checker import Checker
from judge.kinds.daemon import ModelSettings
from judge.models.configured import open_models
from judge.models.meter import Meter


@pytest.fixture
def models(openai):
    """Opens the models of these settings on the stand-in."""
    with ExitStack() as stack:

        def open_them(meter=None, **settings):
            table = {"name": "judge", "base_url": openai.url, **settings}
            return stack.enter_context(open_models(ModelSettings(**table), meter or Meter()))

        yield open_them


@pytest.fixture
def checker(models):
    return lambda *boundaries, facts=(), **settings: Checker(boundaries, Facts(facts), models(**settings))
