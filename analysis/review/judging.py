"""Put a graded decision into words: the plays to argue between, the reasons, and the patterns."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TypeAlias

from analysis.kernels.table import Table
from analysis.opponents.read import Read, rests_on
from analysis.poker.cards import from_mask, show_cards
from analysis.poker.hand import Move, seat_name
from analysis.review.advice import rule_for
from analysis.review.case import Case
from analysis.review.decision import OFTEN, USUALLY, Charge, Decision, Verdict
from analysis.review.explanations import explain
from analysis.review.leaks import Fork, leak_of
from analysis.review.options import (
    Option,
    share_of_its_kind,
    shares_beside,
    usual_option,
)
from analysis.review.patterns import pattern_of
from analysis.review.reasons import reasons_for
from analysis.review.situation import Faced, faced_at, holding_of
from analysis.review.spot import Spot
from analysis.review.values import Comparison, Matchup
from analysis.strategy.holds import Ints

_ALWAYS = 0.95

# Its arguments are the play to argue for, the one to argue against, and whether to use the reads.
FindMatchup: TypeAlias = Callable[[Option, Option, bool], Matchup | None]


def in_its_spot(decision: Decision, spot: Spot, table: Table) -> Decision:
    faced, raiser = faced_at(spot) if decision.kind == "bet" else None, None
    if faced is Faced.RAISE and not spot.street:
        raiser = seat_name(int(table.aggressor), int(table.seats), int(table.big_blind_seat))
    return decision._replace(
        cards=show_cards(spot.cards),
        pot=spot.pot,
        to_call=spot.to_call,
        holding=holding_of(spot),
        faced=faced,
        their_draw=spot.their_draw,
        raiser=raiser,
    )


def ready_to_grade(
    decision: Decision, spot: Spot, taken: Option, reads: Collection[Read], *, entered_weak: bool
) -> Decision:
    """Adds what grading needs.

    `entered_weak` says that the hero played a hand the baseline folds.
    """
    # A hand that should not have entered does not become a good one by staying.
    stays = entered_weak and not (spot.street or taken.play.move in (Move.DRAW, Move.FOLD))
    return decision._replace(reason=None, read_from=rests_on(reads), off_chart=stays)


def in_words(
    decision: Decision,
    spot: Spot,
    options: Sequence[Option],
    values: Comparison,
    matchup: FindMatchup,
) -> Decision:
    """A graded decision, with its explanation and the names of its patterns."""
    case = _case_for(decision, spot, options, values, matchup)
    move, reasons = options[0].play.move, reasons_for(case)
    drawing = move is Move.DRAW
    equity = case.equity if case.right is options[0] or not drawing else case.wrong_equity
    spot.equity, usual = equity, usual_option(options)
    spot.halves = case.halves if case.right is options[0] else case.wrong_halves
    kept = from_mask(options[0].code) if drawing else ()
    fork = Fork(spot.street, spot.needs_to_improve, options[0].play, usual.play)
    is_plain = options[0].share < OFTEN and share_of_its_kind(usual, options) >= USUALLY

    def named(charge: Charge) -> Charge:
        return charge._replace(
            pattern=pattern_of(charge.leak, spot, move, kept),
            rule=rule_for(spot, fork, options[0].size - usual.size)
            if is_plain and leak_of(fork) == charge.leak
            else None,
        )

    below, above = shares_beside(usual, options)
    return decision._replace(
        action=options[0].name,
        usual_move=None if drawing else usual.play.move,
        share_below=round(below, 3),
        share_above=round(above, 3),
        explanation=explain(decision, case, options, [*reasons.values()]),
        reasons=tuple(reasons),
        pattern=decision.leak and pattern_of(decision.leak, spot, move, kept),
        equity=equity,
        cards_needed=spot.cards_needed if spot.needs_to_improve else 0,
        usual_draw=usual.play.cards_drawn if drawing else None,
        charges=tuple(named(charge) if charge.took else charge for charge in decision.charges),
        usual=tuple((option.play, option.share) for option in options if option.share),
    )


def _sides(decision: Decision, options: Sequence[Option]) -> tuple[int, int]:
    """Returns the indexes of the plays to argue for and against. They are equal with no rival."""
    places, taken = range(len(options)), options[0]
    if best := next(at for at in places if options[at].name == decision.best_action):
        return best, 0
    if share_of_its_kind(taken, options) < OFTEN:
        at_entry = decision.kind == "bet" and not decision.street
        return options.index(usual_option(options)) * at_entry, 0
    gains = {shown.action: shown.gain for shown in decision.options}
    others = [at for at in places[1:] if not (taken.size and options[at].size)]
    others = [at for at in others if options[at].name in gains]
    rivals = [at for at in others if share_of_its_kind(options[at], options) < OFTEN]
    # What a player asks of a call or an open is why it is no fold.
    folds = [at for at in rivals if options[at].play.move is Move.FOLD]
    if folds and (taken.play.move is Move.CALL or not decision.street):
        rivals = folds
    elif len(rivals) < len(others):
        rivals = []
    return 0, max(rivals, key=lambda at: gains[options[at].name], default=0)


def _case_for(
    decision: Decision,
    spot: Spot,
    options: Sequence[Option],
    values: Comparison,
    find_matchup: FindMatchup,
) -> Case:
    right, wrong = _sides(decision, options)
    case = Case(
        spot=spot,
        right=options[right],
        wrong=options[wrong],
        made_the_wrong_one=right > 0,
        is_only_unusual=right > 0 and decision.verdict is Verdict.GOOD,
        scale=values.scale,
        rights_share=share_of_its_kind(options[right], options),
    )

    # A draw that the baseline always makes needs no figures.
    if not right and options[0].share >= _ALWAYS and options[0].play.cards_drawn and not spot.board:
        return case
    # The figures are those of the opponent that the loss is stated against.
    as_read = bool(decision.loss) and values.read[right] < values.sound[right]
    if not (matchup := find_matchup(case.right, case.wrong, as_read)):
        return case
    case.equity, case.wrong_equity = matchup.equities[0], matchup.equities[-1]
    case.their_range, case.folds = matchup.their_range, matchup.folds
    if matchup.halves:
        case.halves, case.wrong_halves = matchup.halves[0], matchup.halves[-1]
    return case


def seat_to_describe(draws: Mapping[int, int], draws_made: Ints, table: Table) -> int | None:
    """Returns the opponent whose range to describe, if any.

    `draws` has each live opponent's latest draw, and `draws_made` each seat's number of draws.
    """
    seat = min(draws, key=lambda seat: (draws[seat], seat != table.aggressor), default=None)
    # The hand of a player who is still drawing says little about the showdown.
    if seat is None or table.board or (draws[seat] and draws_made[seat] < table.last_round):
        return None
    return seat
