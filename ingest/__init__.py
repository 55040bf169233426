"""Hand histories in: the readers, the database and the command line."""
