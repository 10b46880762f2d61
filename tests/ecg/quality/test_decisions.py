"""The rules around the quality network, on given probabilities, so for any weights."""

import numpy as np
import pytest

from ecgbench.ecg.detection.second_lead import LeadBeats, disputed, join
from ecgbench.ecg.networks import states
from ecgbench.ecg.quality.assessment import Evidence, assess, combine, decide

# Rhythm, tachycardia, fibrillation, standstill, noise, no ECG; and in capitals, doubtful ones.
PROBABILITIES = dict(zip("rtfsno", np.eye(6), strict=True)) | {
    "R": np.array([0.6, 0, 0, 0, 0.4, 0]),
    "F": np.array([0, 0, 0.3, 0, 0.7, 0]),
    "S": np.array([0, 0, 0, 0.3, 0.7, 0]),
}


def evidence(seconds):
    probabilities = np.array([PROBABILITIES[second] for second in seconds]).T
    return Evidence(probabilities, np.zeros(len(seconds), bool), True)


def spelt(assessment):
    return "".join(".?f"[state] for state in assessment.states)


@pytest.mark.parametrize(
    ("seconds", "expected"),
    [
        ("nnrrnnrrrnn", "??????...??"),
        ("RRRRnRRrrrR", "?????......"),
        ("SSnrrrsSSSnS", "???.......??"),
        ("FFFFnnnrrrr", "???????...."),
        ("fffffFFFnnn", "fffffff????"),
        ("fffffnnnfffff", "fffffffffffff"),
        ("fffffrrrrrfffff", "ffffff...ffffff"),
        ("fffff" + 50 * "n" + "fffff", "ffffff" + 48 * "?" + "ffffff"),
    ],
)
def test_a_state_must_be_certain_somewhere_and_then_extends(seconds, expected):
    assert spelt(decide(evidence(seconds))) == expected


@pytest.mark.parametrize("pair", ["rfr", "rsr", "rnr", "fnf", "fsf", "sns", "tff", "tnt", "non"])
def test_what_two_leads_show_together(pair):
    first, second, both = map(evidence, pair)
    np.testing.assert_array_equal(combine(first, second).probabilities, both.probabilities)
    np.testing.assert_array_equal(combine(second, first).probabilities, both.probabilities)


@pytest.mark.parametrize(
    ("seconds", "has_beats", "expected"),
    [
        ("tttttt", True, "......"),
        ("tttttt", False, "ffffff"),
        ("rrrsss", False, "......"),
        ("ssssss", False, "??????"),
        ("rrrooooo", True, "????????"),
        (10 * "r" + 20 * "o", True, 10 * "." + 20 * "?"),
    ],
)
def test_a_lead_is_judged_as_a_whole_and_with_its_beats(seconds, has_beats, expected, monkeypatch):
    probabilities = evidence(seconds).probabilities
    frames = probabilities[:, (np.arange(0.5, 12.5 * len(seconds)) / 12.5).astype(int)]
    monkeypatch.setattr(states, "predict", lambda z, usual, seen: (frames, None))
    x = np.random.default_rng(0).normal(size=100 * len(seconds))
    assert spelt(assess(x, None, 100, np.arange(20, len(x) * has_beats, 40))) == expected


def test_the_second_lead_adds_drops_and_moves_beats_only_where_it_is_clearer():
    first, second = np.array([50, 150, 190, 250, 350, 460, 490]), np.arange(53, 600, 100)
    clarity, no_gaps = np.array([0, 0, 0, 0.1, 0.1, 0.1]), np.empty(0, int)
    leads = LeadBeats(first, no_gaps, 0 * clarity), LeadBeats(second, no_gaps, clarity)
    assert join(*leads, 100)[0].tolist() == [50, 150, 190, 250, 350, 450, 550]
    assert sorted(disputed(first, second, 100)) == [190, 460, 490, 550]
