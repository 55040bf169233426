"""What users write: the roster, notes, homework, charts and drill answers."""
