"""What leaves the database as files: leak reports, hands and tables."""
