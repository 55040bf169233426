"""What a committee of networks is held against: an independent solve, rivals, and play-outs."""

import lzma
from functools import cache
from typing import NamedTuple

import numpy as np

from analysis.engine import playing
from analysis.engine.card_tables import worths_in_round
from analysis.engine.evaluation import evaluate
from analysis.engine.playing import Choices, deal_all, results_at, take_all
from analysis.engine.ranges import dealt_range
from analysis.engine.training.calibration import played_out, trials_in
from analysis.kernels.records import new_records
from analysis.kernels.seeds import branch
from analysis.kernels.table import OVER, STAGES, Table, blinds_table
from analysis.opponents.fitting import style_of
from analysis.poker.cards import to_mask
from analysis.poker.games import Betting
from analysis.poker.rake import Rake
from analysis.results.hand_review import HeroHand, review_hands
from analysis.review.decision import FAULTS
from analysis.review.hero_turns import hero_turns
from analysis.strategy.walk import choice_of, opening_table, walk
from tests.benchmarks.independent_solve import FOLDER, held_against
from tests.benchmarks.release_table import release_table
from tests.ingest.simulated import reads_in
from tests.samples import replayed, texts_in


def reviewed(committee, path, hero="Hero"):
    pairs = zip(replays_in(path), reads_for(path, hero), strict=True)
    return review_hands(committee, [HeroHand(each, hero, Rake(), own) for each, own in pairs])


def reads_for(path, hero):
    """By hand, as the pipeline has them: each opponent is read from earlier hands alone."""
    reads = reads_in(lzma.decompress(path.read_bytes()).decode())
    return [reads[each.hand.number, hero] for each in replays_in(path)]


@cache
def replays_in(path):
    return [*map(replayed, texts_in(lzma.decompress(path.read_bytes()).decode()))]


class Agreement(NamedTuple):
    false_mistakes_per_100: float
    # Of the clear errors, and of those before a hand's first slip.
    flagged: float
    first_flagged: float
    first_priced_well: float


def agreement(committee, name):
    reviews = reviewed(committee, FOLDER / f"{name}.txt.xz")
    found = held_against(name, reviews)
    clear = [each for each in found if each.is_clear_error]
    first = [each for each in clear if not each.after_a_slip]
    shares = (
        [each.is_flagged for each in clear],
        [each.is_flagged for each in first],
        [each.is_priced_well for each in first],
    )
    false = 100 * sum(each.is_false_mistake for each in found) / len(reviews)
    return Agreement(false, *(np.mean(each) if each else np.nan for each in shares))


def six_handed_reviews(committee):
    path = FOLDER.with_name("six-handed") / f"{committee.game.id}.txt.xz"
    return reviewed(committee, path)


def mistakes_per_100(reviews):
    return 100 * sum(d.verdict in FAULTS[1:] for r in reviews for d in r.decisions) / len(reviews)


def dealt(game, seats, deals, betting=Betting.LIMIT, stack=100):
    """Each deal once for every seat of the hero's. Returns the tables, seeds and those seats."""
    seeds = np.repeat([branch(7, at) for at in deals], seats)
    opening = blinds_table(game.deal, [10 * stack] * seats, betting=betting)
    tables = np.repeat(new_records(Table, [opening]), len(seeds))
    deal_all(game.cards, tables, seeds)
    return tables, seeds, np.tile(np.arange(seats), len(deals))


def per_100(of_hands, seats):
    return 100 * of_hands.reshape(-1, seats).mean(axis=1)


def wins_against_self_play(committee, seats, deals):
    """Per 100 hands, by deal. `deals` is a range of numbers."""
    by_the_table = release_table(committee.game)
    tables, seeds, heroes = dealt(committee.game, seats, deals)
    while len(
        active := np.flatnonzero((tables["phase"] != OVER) & (tables["live"] >> heroes & 1 > 0))
    ):
        some, is_hero = tables[active], tables["turn"][active] == heroes[active]
        choices = Choices(*np.zeros((3, len(active)), np.int64))
        by_the_table(some, heroes[active], seeds[active], *choices[:2])
        found = evaluate(committee, some[is_hero])
        own = playing.choose(found, some[is_hero], seeds[active][is_hero])
        choices.options[is_hero], choices.holds[is_hero], _ = own
        take_all(some, choices, seeds[active])
        tables[active] = some
    return per_100(results_at(committee.cards, tables)[np.arange(len(seeds)), heroes], seats)


def deviations(committee, seats, hands, deals=1_000):
    """By hand and stage: the gain of one change, chosen on one set and measured on the other."""
    opening, gains = (
        blinds_table(committee.game.deal, [1000] * seats),
        np.zeros((len(hands), STAGES)),
    )
    for at, hand in enumerate(hands):
        for step, trial in enumerate(trials_in(committee, opening, hand, deals=deals)):
            found = evaluate(committee, trial.table)
            # Drawing four or five is left out, since it never gained and is slow to play out.
            options = np.flatnonzero(np.isfinite(found.sound.values[0, :4]))
            shares = found.shares[0, options] / found.shares[0, options].sum()
            values = played_out(committee, trial, options, branch(hand, step)).mean(axis=2)
            both_ways = values[[1, 0], values.argmax(axis=1)].mean()
            gains[at, found.stage[0]] += both_ways - values.mean(axis=0) @ shares
    return gains


def places_in_the_range(committee, replay, hero, hidden, read):
    """Heads-up, at each of the hero's turns: the share of the predicted range that is better.

    `hidden` has the opponent's hand by round. A tie counts as half.
    """
    table, turns = opening_table(replay.hand, Rake()), iter(hero_turns(replay, hero, Rake()))
    held = dealt_range(committee, 600, to_mask(replay.hand.dealt[hero]), style_of(read))
    for _, action in walk(replay, table):
        if action.player == hero:
            held = held.clear_of(next(turns).seen)
            hands = np.append(held.cards, hidden[held.draws])
            worths = worths_in_round(committee.cards, hands, held.draws)
            better = (worths[:-1] > worths[-1]) / 2 + (worths[:-1] >= worths[-1]) / 2
            yield held.draws, held.weights @ better
        else:
            held = held.after(table, choice_of(action, table))
