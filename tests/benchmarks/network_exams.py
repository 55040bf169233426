"""What a committee of networks is held against: an independent solve, rivals, and play-outs."""

import lzma
from functools import cache
from typing import NamedTuple

import numba
import numpy as np

from analysis.engine import playing
from analysis.engine.card_tables import worths_in_round
from analysis.engine.evaluation import evaluate
from analysis.engine.playing import Choices, deal_all, results_at, take_all
from analysis.engine.ranges import Ranges
from analysis.engine.styles import TENDENCIES
from analysis.engine.training.calibration import played_out, trials_in
from analysis.kernels.records import new_records
from analysis.kernels.seeds import branch
from analysis.kernels.table import DRAWING, MAX_SEATS, OVER, STAGES, Table, blinds_table
from analysis.opponents.public_actions import opponents_actions
from analysis.opponents.read import Read
from analysis.opponents.styles import fit_leans, leans_of
from analysis.poker.cards import to_mask
from analysis.poker.hand import Move
from analysis.poker.rake import Rake
from analysis.results.hand_review import HeroHand, review_hands
from analysis.review.decision import FAULTS
from analysis.strategy.baseline import choose, hold_for
from analysis.strategy.shipped import load_baseline
from analysis.strategy.tables import table_path
from analysis.strategy.walk import opening_table, option_of, walk
from ingest.store.reviews.fits import MOST_HANDS, RUNGS
from tests.benchmarks.second_opinion import FOLDER, held_against
from tests.samples import replayed, texts_in


def reviewed(committee, replays, hero="Hero", *, reading=True):
    """As the pipeline does: each opponent is read from earlier hands alone."""
    reads = reads_before(committee, replays, hero) if reading else [{}] * len(replays)
    hands = [HeroHand(each, hero, Rake(), own) for each, own in zip(replays, reads, strict=True)]
    return review_hands(committee, hands)


def reads_before(committee, replays, hero):
    actions, met, fitted, found = opponents_actions(committee, replays, hero), {}, {}, []
    for places in actions.places:
        found.append({who: fitted.get(who, fitted.get(None, Read())) for who in places})
        for who, own in [(None, [at for each in places.values() for at in each]), *places.items()]:
            (hands := met.setdefault(who, [])).append(own)
            if len(hands) in RUNGS:
                # A table that is mostly this opponent would count their hands twice.
                is_one_of_many = who and sum(map(len, hands)) <= sum(map(len, met[None])) / 2
                prior = fitted[None].leans if is_one_of_many else ()
                chosen = [at for hand in hands[-MOST_HANDS:] for at in hand]
                leans, doubt, _ = fit_leans(committee.survey, actions, chosen, prior)
                fitted[who] = Read(hands=len(hands), is_own=bool(who), leans=leans, doubt=doubt)
    return found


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
    reviews = reviewed(committee, replays_in(FOLDER / f"{name}.txt.xz"))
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
    return reviewed(committee, replays_in(path))


def mistakes_per_100(reviews):
    return 100 * sum(d.verdict in FAULTS[1:] for r in reviews for d in r.decisions) / len(reviews)


@numba.njit
def _by_the_table(baseline, tables, heroes, seeds, options, holds):
    for at in range(len(tables)):
        table = tables[at]
        if table.turn != heroes[at]:
            options[at] = choose(baseline, table, seeds[at])
            if table.phase == DRAWING:
                cards, shape = table.cards[table.turn], table.shapes[table.turn]
                holds[at] = hold_for(baseline, cards, shape, table.street, options[at])


def dealt(game, seats, deals):
    """Each deal once for every seat of the hero's. Returns the tables, seeds and those seats."""
    seeds = np.repeat([branch(7, at) for at in deals], seats)
    tables = np.repeat(new_records(Table, [blinds_table(game.deal, [1000] * seats)]), len(seeds))
    deal_all(game.cards, tables, seeds)
    return tables, seeds, np.tile(np.arange(seats), len(deals))


def per_100(of_hands, seats):
    return 100 * of_hands.reshape(-1, seats).mean(axis=1)


def wins_against_self_play(committee, seats, deals):
    """Per 100 hands, by deal. `deals` is a range of numbers."""
    baseline = load_baseline(table_path(committee.game))
    tables, seeds, heroes = dealt(committee.game, seats, deals)
    while len(
        active := np.flatnonzero((tables["phase"] != OVER) & (tables["live"] >> heroes & 1 > 0))
    ):
        some, is_hero = tables[active], tables["turn"][active] == heroes[active]
        choices = Choices(*np.zeros((2, len(active)), np.int64))
        _by_the_table(baseline, some, heroes[active], seeds[active], *choices)
        found = evaluate(committee, some[is_hero])
        own = playing.choose(found, some[is_hero], seeds[active][is_hero])
        choices.options[is_hero], choices.holds[is_hero] = own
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
            values = played_out(committee, trial, options, branch(hand, step))
            both_ways = values[[1, 0], values.argmax(axis=1)].mean()
            gains[at, found.stage[0]] += both_ways - values.mean(axis=0) @ shares
    return gains


def places_in_the_range(committee, replay, hero, hidden, read, count=400):
    """Heads-up, at each of the hero's turns: the share of the predicted range that is better.

    `hidden` has the opponent's hand by round. A tie counts as half.
    """
    hand, table = replay.hand, opening_table(replay.hand, Rake())
    seat, held = hand.players.index(hero), [*map(to_mask, replay.holdings[hero].by_street)]
    styles = np.zeros((MAX_SEATS, TENDENCIES), np.float32)
    styles[1 - seat] = leans_of(read)
    ranges = Ranges(committee, table, seat, held[0], count=count, seed=0, styles=styles)
    draws = 0
    for _, action in walk(replay, table):
        if action.player == hero:
            theirs = np.append(ranges.deals()["cards"][:, 1 - seat], hidden[draws])
            *others, real = worths_in_round(committee.cards, theirs, draws)
            yield draws, (np.mean(others > real) + np.mean(others >= real)) / 2
        if action.move is Move.DRAW and action.player == hero:
            hold = held[action.street] & ~to_mask(action.thrown or ())
            ranges.see_own_draw(hold, held[action.street + 1])
        else:
            ranges.see(option_of(action))
            draws += action.move is Move.DRAW
