"""The scikit-learn estimators that a config can name, and the values that tuning tries."""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from rte_cli.core.errors import Unsuitable

if TYPE_CHECKING:  # cache keys follow imports, also those that do not run
    import rte_cli.learning.logitboost  # noqa: F401

Cells = Sequence[Sequence[tuple[int, float]]]
"""For each pair, the column and the value of each feature that is not 0."""

_SPARSE_FROM = 300  # columns
_MOST_CELLS = 200_000_000  # of a dense matrix: 1.6 GB, and fitting makes several copies
_LOGITBOOST = "rte_cli.learning.logitboost.LogitBoost"


class Estimator(NamedTuple):
    path: str
    fixed: dict[str, Any]
    grid: dict[str, list[Any]]  # the most regularised first: it wins a tie
    linear: bool = False
    # A support vector machine has no probabilities. Its margin m becomes the uncalibrated
    # softmax of (-m, m), which is twice as sharp as logistic regression's of (0, m).
    sharpness: float = 1.0
    most_pairs: int | None = None  # to train on, where its cost grows too fast for more

    def make(self, parameters: dict[str, Any], seed: int) -> Any:
        module, _, name = self.path.rpartition(".")
        estimator = getattr(import_module(module), name)()
        seeded = {"random_state": seed} if "random_state" in estimator.get_params() else {}
        return estimator.set_params(**seeded | self.fixed | parameters)

    def matrix(self, rows: Cells, width: int, kinds: int) -> Any:
        """An open vocabulary stays sparse where the estimator allows."""
        values = [value for row in rows for _, value in row]
        columns = [column for row in rows for column, _ in row]
        lines = np.repeat(np.arange(len(rows)), list(map(len, rows)))
        shape = (len(rows), max(width, 1))
        if not self._is_dense(width, kinds):
            from scipy.sparse import csr_matrix

            return csr_matrix((values, (lines, columns)), shape, dtype=float).sorted_indices()
        matrix = np.zeros(shape)
        matrix[lines, columns] = values
        return matrix

    def check_table(self, pairs: int, features: int, kinds: int) -> None:
        width = features * (1 + kinds)
        if pairs * width > _MOST_CELLS and self._is_dense(features, kinds):
            raise Unsuitable(
                f"This classifier needs a dense table of {pairs:,} pairs by {width:,} features, "
                f"and the limit is {_MOST_CELLS:,} cells. Name fewer `features`, or use the model "
                "logistic or svm_linear without `by`, which keep the table sparse."
            )

    def _is_dense(self, width: int, kinds: int) -> bool:
        if width < _SPARSE_FROM or kinds:
            return True
        if self.linear:  # known without scikit-learn, which is slow to import
            return False
        from sklearn.utils import get_tags

        return not get_tags(self.make({}, 0)).input_tags.sparse


ESTIMATORS = {
    "logistic": Estimator(
        "sklearn.linear_model.LogisticRegression",
        {"max_iter": 1000},
        {"C": [0.01, 0.1, 1, 10]},
        linear=True,
    ),
    "svm_linear": Estimator(
        "sklearn.svm.LinearSVC", {}, {"C": [0.001, 0.01, 0.1, 1]}, linear=True, sharpness=2
    ),
    "svm_rbf": Estimator(
        "sklearn.svm.SVC",
        {},
        {"C": [0.3, 1, 3, 10], "gamma": [0.003, 0.02, 0.1]},
        sharpness=2,
        most_pairs=50_000,
    ),
    "tree": Estimator(
        "sklearn.tree.DecisionTreeClassifier",
        {"criterion": "entropy"},
        {"max_depth": [1, 2, 3, 5], "min_samples_leaf": [20, 5, 1]},
    ),
    "forest": Estimator(
        "sklearn.ensemble.RandomForestClassifier", {}, {"min_samples_leaf": [20, 5, 1]}
    ),
    "gradient_boosting": Estimator(
        "sklearn.ensemble.GradientBoostingClassifier",
        {"learning_rate": 0.05, "subsample": 0.7},
        {"max_depth": [1, 2, 3]},
    ),
    "adaboost": Estimator("sklearn.ensemble.AdaBoostClassifier", {}, {"n_estimators": [10, 40]}),
    "logitboost": Estimator(_LOGITBOOST, {"learning_rate": 0.5}, {"n_estimators": [10, 30]}),
    "simple_logistic": Estimator(_LOGITBOOST, {"base": "line"}, {"n_estimators": [3, 10, 30]}),
    # Features are standardised, so this parts each at its mean.
    "binned_bayes": Estimator("sklearn.naive_bayes.BernoulliNB", {}, {}),
    "naive_bayes": Estimator("sklearn.naive_bayes.GaussianNB", {}, {"var_smoothing": [0.1, 1e-3]}),
    "mlp": Estimator(
        "sklearn.neural_network.MLPClassifier",
        {"hidden_layer_sizes": [8], "solver": "lbfgs", "max_iter": 100},
        {"alpha": [30, 3]},
    ),
}
