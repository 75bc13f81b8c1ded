"""Configs, stages, the cache, the run folder and ablation."""
