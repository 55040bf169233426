"""Judge one decision: value its options, grade it, and put it into words."""

from collections.abc import Sequence
from dataclasses import replace

from analysis.kernels.table import CALL, RAISE, allowed
from analysis.opponents.read import rests_on
from analysis.poker.cards import from_mask, show_cards
from analysis.poker.hand import Action, Move
from analysis.review.advice import rule_for
from analysis.review.case import Case, describe_range
from analysis.review.decision import OFTEN, ROOM_ACTED, USUALLY, Charge, Decision, Method
from analysis.review.explanations import explain
from analysis.review.hero_view import HeroView
from analysis.review.leaks import Fork, leak_of
from analysis.review.options import Option, betting_options, draw_options
from analysis.review.patterns import pattern_of
from analysis.review.reasons import reasons_for
from analysis.review.spot import Spot, read_spot
from analysis.review.values import Comparison, Valuer
from analysis.review.verdicts import price
from analysis.strategy.walk import BETTING_OPTION

# What play-outs can miss an equity by.
_EQUITY_ERROR = 0.04
_ALWAYS = 0.95


def judge(decision: Decision, action: Action, view: HeroView, valuer: Valuer) -> Decision:
    """`view` is at the hero's turn, and has not yet seen the action."""
    table, spot, drawing = view.table, read_spot(view), action.move is Move.DRAW
    unjudged = decision._replace(cards=show_cards(spot.cards), pot=spot.pot, to_call=spot.to_call)
    if action.away:
        return unjudged._replace(reason=ROOM_ACTED)
    if BETTING_OPTION.get(action.move) == RAISE and allowed(table, RAISE) != RAISE:
        return unjudged._replace(reason="the model allows no further raise here")
    options = draw_options(view, action) if drawing else betting_options(view, action)
    if not (values := valuer.compare(decision.step, options)):
        return unjudged._replace(reason="an opponent took a line that the model cannot explain")
    # A hand that should not have entered does not become a good one by staying.
    stays = view.entered_weak and not (spot.street or drawing or action.move is Move.FOLD)
    reads = view.reads_in_the_pot()
    decision = unjudged._replace(reason=None, read_from=rests_on(reads), off_chart=stays)
    may_tip = any(read.is_firm for read in reads)
    decision = price(decision, options, spot.needs_to_improve, values, may_tip=may_tip)
    case = _case(decision, spot, options, values, view, valuer)
    if decision.leak and _defies_the_odds(case):
        return unjudged._replace(reason="its value rests on later play that the model is unsure of")

    reasons = reasons_for(case)
    equity = case.equity if case.right is options[0] or not drawing else case.wrong_equity
    spot, usual = replace(spot, equity=equity), max(options, key=lambda option: option.share)
    kept = from_mask(options[0].code) if drawing else ()
    fork = Fork(spot.street, spot.needs_to_improve, options[0].play, usual.play)
    is_plain = options[0].share < OFTEN and usual.share >= USUALLY

    def named(charge: Charge) -> Charge:
        return charge._replace(
            pattern=pattern_of(charge.leak, spot, action.move, kept),
            rule=rule_for(spot, fork) if is_plain and leak_of(fork) == charge.leak else None,
        )

    return decision._replace(
        action=options[0].name,
        explanation=explain(decision, case, options, [*reasons.values()]),
        reasons=tuple(reasons),
        pattern=decision.leak and pattern_of(decision.leak, spot, action.move, kept),
        equity=equity,
        cards_needed=spot.cards_needed if spot.needs_to_improve else 0,
        usual_draw=usual.play.cards_drawn if drawing else None,
        charges=tuple(named(charge) if charge.took else charge for charge in decision.charges),
        usual=tuple((option.play, option.share) for option in options if option.share),
    )


def _sides(decision: Decision, options: Sequence[Option], values: Comparison) -> tuple[int, int]:
    """The play to argue for, and the one to argue against. The same, if there is no argument."""
    places, taken = range(len(options)), options[0]
    if best := next(at for at in places if options[at].name == decision.best_action):
        return best, 0
    if taken.share < OFTEN:
        usual = max(places, key=lambda at: options[at].share)
        at_entry = decision.kind == "bet" and not decision.street
        is_better = not options[usual].is_trick and (at_entry or values.sound[usual].is_clear)
        return usual * is_better, 0
    rivals = [at for at in places[1:] if options[at].share < OFTEN]
    # What a player asks of a call or an open is why it is no fold.
    folds = [at for at in rivals if options[at].play.move is Move.FOLD]
    if folds and (taken.play.move is Move.CALL or not decision.street):
        rivals = folds
    elif len(rivals) < len(options) - 1 and decision.kind == "bet":
        rivals = []
    return 0, max(rivals, key=lambda at: decision.options[at].gain, default=0)


def _case(
    decision: Decision,
    spot: Spot,
    options: Sequence[Option],
    values: Comparison,
    view: HeroView,
    valuer: Valuer,
) -> Case:
    right, wrong = _sides(decision, options, values)
    sound, by_class = values.sound, values.by_class
    by_the_cards = sound[right].gain - sound[wrong].gain if by_class else 0.0
    by_the_cards -= by_class[right] - by_class[wrong] if by_class else 0.0
    case = Case(
        spot=spot,
        right=options[right],
        wrong=options[wrong],
        made_the_wrong_one=right > 0,
        by_the_cards=by_the_cards,
    )

    # Play-outs are too slow to give an equity for every decision.
    drawing, chases = decision.kind == "draw", options[0].play.move is Move.CALL
    is_routine = drawing and options[0].share >= _ALWAYS and options[0].play.cards_drawn
    wanted = right or (values.method is Method.SOLVED and not is_routine)
    if not (spot.street or drawing) or not (wanted or (chases and spot.needs_to_improve)):
        return case
    # The figures are those of the opponent that the loss is stated against.
    as_read = bool(decision.loss) and values.read[right] < values.sound[right]
    codes = [case.right.code, case.wrong.code] if drawing else [CALL]
    if not (
        matchup := valuer.matchup(decision.step, codes, _seat_to_describe(view), as_read=as_read)
    ):
        return case
    return replace(
        case,
        equity=matchup.equities[0],
        wrong_equity=matchup.equities[-1],
        their_range=None if matchup.hands is None else describe_range(spot.game, matchup.hands),
        replies=matchup.replies,
    )


def _seat_to_describe(view: HeroView) -> int | None:
    draws = view.latest_draws()
    seat = min(draws, key=lambda seat: (draws[seat], seat != view.table.aggressor), default=None)
    # What a player holds who is still drawing says little about the showdown.
    if seat is None or (draws[seat] and view.clues.draws_made[seat] < view.game.draws):
        return None
    return seat


def _defies_the_odds(case: Case) -> bool:
    """On the end, a call is worth its equity and no more, and as much if it closes the betting."""
    spot, moves = case.spot, (case.right.play.move, case.wrong.play.move)
    if spot.street < spot.game.draws or case.equity is None:
        return False
    if moves == (Move.CALL, Move.FOLD):
        return case.equity < spot.needs - _EQUITY_ERROR * (case.equity > spot.needs / 2)
    closes = moves == (Move.FOLD, Move.CALL) and not spot.behind
    return closes and case.equity > spot.needs + _EQUITY_ERROR
