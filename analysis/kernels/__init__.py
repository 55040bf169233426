"""The base of compiled code: records, seeds, hand shapes, ranking tables and the betting rules."""
