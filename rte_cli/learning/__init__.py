"""Estimators that scikit-learn lacks. They import it at once, so import them only for real work."""
