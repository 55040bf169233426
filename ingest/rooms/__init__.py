"""One reader a room: text in, Hand, Skipped or Rejected out."""
