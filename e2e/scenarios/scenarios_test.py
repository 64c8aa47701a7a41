"""`forebeat simulate` gives the answers that were recorded from crm_simulate."""

from pathlib import Path

import pytest
from transcript import transcript

SCENARIOS = sorted(Path("e2e/scenarios").glob("*.xml"))


def test_there_are_scenarios():
    assert SCENARIOS


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda path: path.stem)
def test_answer(scenario):
    answer = transcript(["clients/cli/forebeat", "simulate"], scenario)
    assert answer.splitlines() == scenario.with_suffix(".txt").read_text().splitlines()
