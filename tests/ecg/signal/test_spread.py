import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from ecgbench.ecg.signal.preprocessing import spread


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=40))
def test_spread_agrees_with_scipys_propagation(pairs):
    seeds, mask = np.array(pairs).T
    expected = ndimage.binary_propagation(seeds & mask, mask=mask)
    np.testing.assert_array_equal(spread(seeds, mask), expected)
