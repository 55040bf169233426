"""What all compiled code stands on: seeds, hand shapes, ranking tables and the betting rules."""
