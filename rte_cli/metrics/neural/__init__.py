"""A pretrained model of natural language inference as a metric."""
