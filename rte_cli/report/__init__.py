"""Tables, plots and pages made from a stored run."""
