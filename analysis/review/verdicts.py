"""Judge a decision from its options' values: the verdict, the leak, and the charges to habits."""

from collections.abc import Sequence

from analysis.kernels.table import CALL, RAISE, allowed
from analysis.poker.cards import from_mask, show_cards
from analysis.poker.hand import Action, Move
from analysis.review.decision import (
    FAULTS,
    ROOM_ACTED,
    Charge,
    Decision,
    OptionValue,
    Verdict,
    grade,
)
from analysis.review.explanations import Matchup, describe_range, explain
from analysis.review.hero_view import HeroView
from analysis.review.leaks import Fork, leak_of
from analysis.review.options import Option, betting_options, draw_options
from analysis.review.patterns import pattern_of
from analysis.review.spot import read_spot
from analysis.review.values import Comparison, Valuer
from analysis.strategy.walk import BETTING_OPTION


def judge(decision: Decision, action: Action, view: HeroView, valuer: Valuer) -> Decision:
    """`view` is at the hero's turn, and has not yet seen the action."""
    table, spot, drawing = view.table, read_spot(view), action.move is Move.DRAW
    decision = decision._replace(
        cards=show_cards(spot.cards), pot=spot.pot, to_call=spot.to_call, reason=None
    )
    if action.away:
        return decision._replace(reason=ROOM_ACTED)
    if BETTING_OPTION.get(action.move) == RAISE and allowed(table, RAISE) != RAISE:
        return decision._replace(reason="the model allows no further raise here")
    options = draw_options(view, action) if drawing else betting_options(view, action)
    if not (values := valuer.compare(decision.step, options)):
        return decision._replace(reason="an opponent took a line that the model cannot explain")
    decision = price(decision, options, spot.needs_to_improve, values)

    # Equity is given for a loss or a call with a draw, once the players in the pot are known.
    matchup, chases = None, action.move is Move.CALL and spot.needs_to_improve
    if (decision.loss or chases) and (drawing or decision.street > 0):
        codes = [options[0].code, options[values.best].code] if drawing else [CALL]
        matchup = _matchup(decision.step, codes, view, valuer)
    kept = from_mask(options[0].code) if drawing else ()
    usual = max(options, key=lambda option: option.share)
    return decision._replace(
        action=options[0].name,
        explanation=explain(decision, spot, options, matchup),
        equity=matchup.equities[0] if matchup else None,
        cards_needed=spot.cards_needed if spot.needs_to_improve else 0,
        usual_draw=usual.play.cards_drawn if drawing else None,
        charges=tuple(
            c._replace(pattern=pattern_of(c.leak, spot, action.move, kept)) if c.took else c
            for c in decision.charges
        ),
        usual=tuple((option.play, option.share) for option in options if option.share),
    )


def _matchup(step: int, codes: list[int], view: HeroView, valuer: Valuer) -> Matchup | None:
    if not (equities := valuer.equities(step, codes)):
        return None
    draws = view.latest_draws()
    seat = min(draws, key=lambda seat: (draws[seat], seat != view.table.aggressor), default=None)
    # What a player holds who is still drawing says little about the showdown.
    if seat is None or (draws[seat] and view.reads.draws_made[seat] < view.game.draws):
        return Matchup(equities)
    hands = valuer.range_of(step, seat)
    return Matchup(equities, None if hands is None else describe_range(view.game, hands))


def price(
    decision: Decision, options: Sequence[Option], needs_to_improve: bool, values: Comparison
) -> Decision:
    """The decision with its verdict and its charges. `options[0]` is the one taken."""

    def leak_between(made: Option, instead: Option) -> str:
        return leak_of(Fork(decision.street, needs_to_improve, made.play, instead.play))

    taken, (best, gains, unbiased_gains, worse, method, is_tip, unsettled) = options[0], values
    charged = [at for at, option in enumerate(options) if at and option.share]
    verdict = Verdict.CLOSE if is_tip else grade(*gains[best], leniently=unsettled)

    costs: dict[str, float] = {}
    for at in charged:
        # Where the baseline mixes two plays, the better one earns credit under the leak that the
        # worse one is charged to. Mixing as the baseline does then comes to zero in each leak,
        # and not only in their total.
        credit = taken.share and at in worse
        leak = leak_between(options[at], taken) if credit else leak_between(taken, options[at])
        costs[leak] = costs.get(leak, 0.0) + options[at].share * unbiased_gains[at]
    # Any draw can be made with the wrong cards, so a draw is also paired with itself.
    open_to = {
        leak_between(made, instead)
        for made in options
        for instead in options
        if instead.share and (made is not instead or made.play.cards_drawn)
    }
    took = {leak_between(taken, options[at]) for at in charged}
    faulted = verdict in FAULTS
    return decision._replace(
        verdict=verdict,
        best_action=options[best].name,
        loss=gains[best].gain,
        error=gains[best].error,
        method=method,
        leak=leak_between(taken, options[best]) if faulted else None,
        options=tuple(
            OptionValue(option.name, option.share, *gains[at]) for at, option in enumerate(options)
        ),
        charges=tuple(Charge(leak, leak in took, costs.get(leak, 0.0)) for leak in sorted(open_to)),
    )
