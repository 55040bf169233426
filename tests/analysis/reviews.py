"""Review a hand as the pipeline does: by the shipped strategy."""

from functools import cache, partial

from analysis.kernels.records import new_record
from analysis.kernels.table import CALL
from analysis.opponents.read import Read
from analysis.poker.games import GAMES
from analysis.poker.rake import Rake
from analysis.results.hand_review import review_hand
from analysis.review.solved import Solved
from analysis.strategy.baseline import PARTS, Baseline
from analysis.strategy.shipped import shipped_baseline, shipped_for
from tests.samples import replayed


def review_of(replay, hero="Hero", rake=Rake(), seed=0, field=None, solves=True, reads=None):  # noqa: B008
    """`field` is a style for every opponent, and `reads` is by opponent.

    Without `solves`, every pot is priced as a large one is: by play-outs of self-play.
    """
    strategy = shipped_for(replay.hand)
    if strategy and not solves:
        strategy = strategy._replace(solved=None)
    reads = reads or dict.fromkeys(replay.hand.players, Read(field))
    return review_hand(replay, hero, rake, strategy, reads, partial(Solved, seed=seed))


def review(text, *edits, **options):
    return review_of(replayed(text, *edits), **options)


def find(reviewed, street, kind):
    """The hero's last decision of that kind in that round."""
    return [d for d in reviewed.decisions if (d.street, d.kind) == (street, kind)][-1]


@cache
def always_calls():
    """A badugi baseline that checks, calls and draws one card, whatever it holds."""
    baseline = new_record(Baseline, copy_of=shipped_baseline(GAMES["badugi"]))
    baseline.parts[:] = 0
    baseline.parts[..., CALL] = PARTS
    return baseline
