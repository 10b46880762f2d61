import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit, logit
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.estimator_checks import check_estimator

from ecgbench.errors import InputError
from ecgbench.learners import ANFIS, DBN, DELM, FIS, MLP, SVM, backprop
from ecgbench.learners.dbn import contrastive_divergence
from ecgbench.learners.exponential import quick_exp
from ecgbench.learners.sparse_svr import SparseSVR

RNG = np.random.default_rng(0)
X = RNG.random((600, 2))
Y = np.c_[np.sin(4 * X[:, 0]), X[:, 0] * X[:, 1]]


@pytest.mark.parametrize(
    "estimator",
    [
        ANFIS(max_iter=2),
        FIS(epochs=100),
        MLP(hidden=(10,)),
        DBN(pretraining_epochs=5),
        DELM(),
        DELM(rule="printed"),
        SVM(),
    ],
)
def test_scikit_learns_checks(estimator):
    check_estimator(estimator, on_skip=None)


@pytest.mark.parametrize(
    "estimator",
    [MLP(), DBN(), DBN(hidden=(10, 10), epochs=900), DELM(), DELM((20, 12)), SVM("rbf")],
)
def test_learns_a_smooth_function(estimator):
    assert estimator.fit(X[:400], Y[:400]).score(X[400:], Y[400:]) > 0.97


def test_the_printed_delm_follows_its_equations_with_plain_pseudo_inverses():
    model = DELM((4, 4, 4), ridge=1e-14, rule="printed").fit(X, Y)
    V, first = model.targets_.transform(Y), model.layers_[0]
    H = expit(model.inputs_.transform(X) @ first[:-1] + first[-1])
    for _ in range(2):
        gamma = np.linalg.pinv(H) @ V  # eqs. 14 and 20
        wanted = V @ np.linalg.pinv(gamma)  # eqs. 15 and 21
        wanted = 0.01 + 0.98 * (wanted - wanted.min()) / np.ptp(wanted)
        extended = np.c_[H, np.ones(len(H))]
        H = expit(extended @ np.linalg.pinv(extended) @ logit(wanted))  # eqs. 18 and 19
    expected = model.targets_.inverse_transform(H @ np.linalg.pinv(H) @ V)
    np.testing.assert_allclose(model.predict(X), expected, atol=1e-4)


@pytest.mark.parametrize(
    ("estimator", "name"),
    [
        (MLP(hidden=10), "hidden"),
        (FIS(batch_size=0), "batch_size"),
        (DELM(rule="typo"), "rule"),
        (SVM("sigmoid"), "kernel"),
        (ANFIS(n_mfs=2.5), "n_mfs"),
    ],
)
def test_a_bad_parameter_is_named(estimator, name):
    with pytest.raises(InputError, match=f"{name}="):
        estimator.fit(X, Y[:, 0])


def test_parameters_may_be_numpys_and_larger_than_a_config_allows():
    assert ANFIS(np.array([2, 1]), max_iter=np.int64(1)).fit(X, Y[:, 0]).n_rules_ == 2
    assert len(SVM(max_samples=10**9).fit(X[:20], Y[:20]).vectors_) == 20


def test_diverged_training_warns():
    with pytest.warns(ConvergenceWarning, match="lower its learning rate"):
        MLP(learning_rate=50).fit(X, Y)


def test_quick_exp():
    points = np.linspace(-40, 40, 99)
    np.testing.assert_allclose([quick_exp(x) for x in points], np.exp(points), rtol=1e-10)


def test_back_propagation_follows_the_gradient():
    layers = [RNG.normal(size=shape) for shape in ((3, 4), (5, 3), (4, 2))]

    def loss(flat):
        own = [
            part.reshape(a.shape) for part, a in zip(np.split(flat, [12, 27]), layers, strict=True)
        ]
        return 0.5 * ((backprop.forward(own, X) - Y) ** 2).sum(axis=1).mean()

    before = np.concatenate(layers, axis=None)
    backprop.descend(layers, X, Y, len(X), 1.0, 1, 0)
    np.testing.assert_allclose(
        before - np.concatenate(layers, axis=None), approx_fprime(before, loss), atol=1e-6
    )


def test_contrastive_divergence_raises_the_exact_likelihood():
    data = np.repeat([[1.0, 1, 0, 0], [0, 0, 1, 1]], 60, axis=0)
    everything = np.array(list(np.ndindex(2, 2, 2, 2)))

    def likelihood(rbm):
        def mass(v):
            return np.exp(v @ rbm[:-1, -1]) / expit(-(v @ rbm[:-1, :-1] + rbm[-1, :-1])).prod(
                axis=1
            )

        return mass(data[[0, -1]]).sum() / mass(everything).sum()

    rbm = RNG.normal(0, 0.1, (5, 4))
    assert likelihood(rbm) < 0.15
    contrastive_divergence(rbm, data, 200, 12, 0.2, RNG)
    assert likelihood(rbm) > 0.8


@pytest.mark.parametrize("samples", [300, 3000])
def test_a_sparse_svr_has_about_its_count_of_support_vectors(samples):
    rng = np.random.default_rng(0)
    points = rng.random((samples, 2))
    line = points @ [2, -1]
    model = SparseSVR(c=10).fit(points, line + rng.uniform(-0.1, 0.1, samples))
    assert 10 <= len(model.machine_.support_) <= 14
    np.testing.assert_allclose(model.predict(points), line, atol=0.03)
