"""`rte serve`: systems that stay loaded, behind a page and an HTTP interface."""
