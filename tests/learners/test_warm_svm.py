import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import minmax_scale
from sklearn.svm import SVC

from ecgbench.learners import SwarmSVC
from ecgbench.learners.warm_svm import WarmValidation

RAW, Y = make_blobs([40, 25, 33, 30, 22], 4, cluster_std=5, random_state=0)
X = minmax_scale(RAW)


def libsvm(samples, labels, cv, c, g):
    return cross_val_score(SVC(C=c, gamma=g, tol=1e-7), samples, labels, cv=cv).mean()


@pytest.mark.parametrize("classes", [2, 5])
def test_each_point_of_a_random_walk_scores_as_in_libsvm(classes):
    samples, labels = X[classes > Y], Y[classes > Y]
    validation = WarmValidation(samples, labels, 3)
    for c, g in 2 ** np.random.default_rng(0).uniform([-3, -4], [11, 4], (20, 2)):
        assert validation.accuracy(c, g) == pytest.approx(libsvm(samples, labels, 3, c, g))


def test_repeated_samples_and_a_class_that_is_never_trained_on():
    samples, labels = np.r_[X, X[:30], X[:10]], np.r_[Y, Y[:30], (Y[:10] + 1) % 5]
    held = (np.arange(len(labels)) % 4 == 0) | (labels == 2)
    cv = [(np.flatnonzero(~held), np.flatnonzero(held))]
    validation = WarmValidation(samples, labels, cv)
    for c, g in ((100, 1), (2, 8), (900, 0.3)):
        assert validation.accuracy(c, g) == pytest.approx(libsvm(samples, labels, cv, c, g))


def test_the_papers_swarm_starts_at_its_point_and_keeps_to_no_lattice():
    settings = {"scale": "linear", "warm_start": True}
    unmoved = SwarmSVC(particles=1, iterations=0, **settings).fit(X, Y)
    assert (unmoved.c_, unmoved.g_) == (10, 2)
    search = SwarmSVC(iterations=10, **settings).fit(X, Y)
    assert 2 * np.log2(search.g_) % 1
    assert search.history_[-1] == pytest.approx(libsvm(X, Y, 3, search.c_, search.g_))
