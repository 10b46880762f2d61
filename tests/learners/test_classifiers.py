import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KernelDensity
from sklearn.preprocessing import minmax_scale
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

from ecgbench.learners import PNN, GridSVC, SwarmSVC, svm_validation

RAW, Y = load_wine(return_X_y=True)
X = minmax_scale(RAW)


@pytest.mark.parametrize(
    "estimator", [PNN(), GridSVC(c=(1, 8), g=0.5, cv=2), SwarmSVC(particles=2, iterations=1, cv=2)]
)
def test_scikit_learns_checks(estimator):
    check_estimator(estimator, on_skip=None)


@pytest.mark.parametrize("kernel", ["rbf", "linear", "poly"])
def test_shortcuts_give_scikit_learns_cross_validation(kernel):
    validation = svm_validation.Validation(X, Y, 3, kernel)
    for c in (1000, 0.1, 50, 3, 400):
        expected = cross_val_score(SVC(C=c, gamma=0.5, kernel=kernel, coef0=1), X, Y, cv=3).mean()
        assert validation.accuracy(c, 0.5) == pytest.approx(expected)


def test_grid_chooses_what_grid_search_does():
    grid = {"C": (0.1, 1, 100), "gamma": (0.01, 1, 30)}
    ours = GridSVC(*grid.values()).fit(X, Y)
    assert {"C": ours.c_, "gamma": ours.g_} == GridSearchCV(SVC(), grid, cv=3).fit(
        X, Y
    ).best_params_


def test_the_swarm_solves_nothing_twice(monkeypatch):
    solved, fit = [], svm_validation.fit_bounded
    monkeypatch.setattr(
        svm_validation, "fit_bounded", lambda m, K, y: solved.append((m.C, K.sum())) or fit(m, K, y)
    )
    search = SwarmSVC().fit(X, Y)
    assert len(set(solved)) == len(solved) < 400  # of 3,060 fits in a plain search
    assert search.history_[-1] == pytest.approx(cross_val_score(search.svm_, X, Y, cv=3).mean())


def test_a_polynomial_kernel_on_unscaled_noise_ends():
    labels = np.random.default_rng(0).integers(2, size=len(RAW))
    model = GridSVC(c=2048, g=8, kernel="poly").fit(RAW, labels)
    assert model.svm_.n_iter_.max() == svm_validation.MAX_STEPS


def test_pnn_is_a_kernel_density_per_class():
    densities = [
        np.exp(KernelDensity(bandwidth=0.3).fit(X[c == Y]).score_samples(X)) * sum(c == Y)
        for c in range(3)
    ]
    np.testing.assert_allclose(
        PNN(0.3).fit(X, Y).predict_proba(X).T, densities / np.sum(densities, axis=0), atol=1e-9
    )


def test_pnn_does_not_depend_on_the_origin_or_the_unit():
    expected = PNN().fit(X, Y).predict_proba(X)
    for moved in (X + 1e8, X * 1e20):
        np.testing.assert_allclose(PNN().fit(moved, Y).predict_proba(moved), expected, atol=1e-5)


def test_features_too_wide_for_the_kernels_warn():
    with pytest.warns(UserWarning, match="scale them"):
        GridSVC(c=1).fit(RAW, Y)


def test_the_lattice_keeps_to_the_range():
    assert 5 <= SwarmSVC(particles=2, iterations=1, c_range=(5, 5.2)).fit(X, Y).c_ <= 5.2
