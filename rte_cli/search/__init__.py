"""Search through text files: retrieve candidates cheaply, then judge them with a system."""
