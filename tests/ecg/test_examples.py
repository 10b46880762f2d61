import doctest

import pytest

from ecgbench.ecg import classification, delineation, denoising, detection


@pytest.mark.parametrize("module", [classification, delineation, denoising, detection])
def test_the_docstring_examples_run(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed
