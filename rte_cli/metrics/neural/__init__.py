"""Pretrained models as metrics, and the runtime that runs them."""
