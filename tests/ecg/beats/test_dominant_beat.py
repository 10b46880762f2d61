"""Each cue of the sinus beat, in a block where the other cues would choose the ectopic one."""

import numpy as np
import pytest

from ecgbench.datasets.synthetic import ATRIAL, NORMAL, sum_waves
from ecgbench.ecg.beats import windows
from ecgbench.ecg.beats.dominant_beat import DominantBeat, block_template, track

COLUMNS = np.arange(windows.column(windows.STOP_SECONDS))
TIME = windows.START_SECONDS + COLUMNS * windows.STEP / windows.RATE
SINUS, EARLY = (sum_waves(TIME, waves) for waves in (NORMAL, ATRIAL))
OTHER = -SINUS


# Each row is a count of beats, their shape, and the intervals in s before and after each.
@pytest.mark.parametrize(
    "rows",
    [
        pytest.param([(20, SINUS, 0.8, 0.8), (10, OTHER, 0.82, 0.82)], id="commoner"),
        pytest.param([(20, SINUS, 1, 1), (40, OTHER, 0.7, 0.7)], id="slower"),
        pytest.param([(15, SINUS, 0.66, 0.66), (60, OTHER, 0.55, 0.55)], id="no tachycardia"),
        pytest.param([(20, SINUS, 1, 1), (30, OTHER, 1, 1.5)], id="not premature"),
        pytest.param([(20, SINUS, 0.6, 0.6), (2, OTHER, 1.5, 1.5)], id="no artefact"),
        pytest.param([(10, SINUS, 1.8, 0.7), (50, EARLY, 0.7, 0.7)], id="after a pause"),
        pytest.param([(1, OTHER, 0.5, 1), (1, SINUS, 1, 0.5)] * 128, id="bigeminy"),
    ],
)
def test_the_template_is_the_sinus_beat(rows):
    shapes, pre, post = map(np.array, zip(*(r[1:] for r in rows for _ in range(r[0])), strict=True))
    np.testing.assert_allclose(block_template(shapes, np.log(pre), np.log(post)).shape, SINUS)


@pytest.mark.parametrize(
    ("before", "shape", "rr", "is_held"),
    [
        (0.9, OTHER, 0.4, True),
        (0.9, SINUS, 0.4, False),
        (0.9, OTHER, 0.7, False),
        (0.5, OTHER, 0.48, False),
    ],
)
def test_the_dominant_beat_is_held_only_through_a_faster_rhythm_of_another_shape(
    before, shape, rr, is_held
):
    best, other = DominantBeat(SINUS, np.log(before), 1), DominantBeat(shape, np.log(rr), 0)
    assert [beat is best for beat in track([other, best, other])] == [is_held, True, is_held]
