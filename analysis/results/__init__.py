"""Results over whole hands and many hands: reviews, luck, statistics, leaks and progress.

`hand_review` judges each of the hero's decisions in a hand. `costs` and `habit_search` find what
recurs and what it costs, treating hands as independent samples. Most other modules define the
records that commands and pages receive. Limit hands count in big bets and all others in big blinds,
and no figure mixes the two.
"""
