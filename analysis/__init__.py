"""The poker analysis: it takes hands and returns values, verdicts, leaks and reports.

It uses no database, command line or web page. Each package imports only from those before it in
this order: `poker`, `kernels`, `strategy`, `engine` and `solver`, `odds`, `opponents`, `review`,
`results`, `report`, `study`.

The "baseline" is the shipped strategy that plays are compared with, and a "sound" player is one who
follows it. To "price" a decision is to value its options. An option's "share" is how often a
strategy takes it. A "hold" is the cards kept at a draw, a "line" is a hand's public actions, and
"on the end" means in the last betting round.
"""
