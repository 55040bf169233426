"""What decides a spot, in a player's words. A reason is given only where the figures bear it out.

Each rule returns its sentence, or None. Its id is its function's name.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import TypeAlias

from analysis.plurals import COUNTS, counted
from analysis.poker.cards import ACE, RANKS, Cards, show_cards, to_mask
from analysis.poker.hand import Move
from analysis.review.case import Case
from analysis.review.decision import OFF_CHART, OFTEN
from analysis.review.halves import Halves
from analysis.review.options import Option
from analysis.review.spot import BLUFFING, MONSTER, Spot, key_cards_seen

Rule: TypeAlias = Callable[[Case], str | None]

_FOLD, _CALL, _CHECK, _DRAW = (Move.FOLD,), (Move.CALL,), (Move.CHECK,), (Move.DRAW,)
_PASSIVE, _BOLD = (Move.CHECK, Move.CALL), (Move.BET, Move.RAISE)
_GOING_ON = (*_PASSIVE, *_BOLD)
_NINE = RANKS.index("9")
_SUITS = ("club", "diamond", "heart", "spade")
# Shares of a range or a pot that differ by less are not told apart.
_NOTABLE, _SOME_FOLDS = 0.03, 0.1


def _favours(case: Case, right: tuple[Move, ...], wrong: tuple[Move, ...]) -> bool:
    return case.right.play.move in right and case.wrong.play.move in wrong


def _at_entry(case: Case) -> bool:
    return case.spot.street == 0 and case.right.play.move is not Move.DRAW


def _priced_in(case: Case) -> bool | None:
    """Returns whether the rounded equity meets the pot odds, or None without an equity or a bet."""
    if case.equity is None or not case.spot.to_call:
        return None
    return round(case.equity, 2) >= round(case.spot.needs, 2)


def _strength(case: Case) -> float | None:
    """Returns the equity as a multiple of an even share of the pot."""
    return None if case.equity is None else case.equity * (case.spot.opponents + 1)


def _spoiled_by(spot: Spot) -> str | None:
    """Names the straight or flush that spoils the hand in a low game, if there is one."""
    if not (spot.game.only_lows and spot.game.ranking.straights_count):
        return None
    kind = spot.game.ranking.describe(spot.cards).partition(",")[0]
    return kind if kind.endswith(("straight", "flush")) else None


# Before the first draw


def _chart(case: Case) -> str:
    share, spot = case.rights_share or case.right.share, case.spot
    how_often = "" if share >= 0.95 else "mostly " if share > 0.6 else "sometimes "
    habit = f"{how_often}{case.right.play.move}s"
    if spot.hands_played is None:
        return f"the baseline {habit} this hand"
    return f"the baseline plays {spot.hands_played:.0%} of hands, and {habit} this one"


def starting_hand(case: Case) -> str | None:
    if not _at_entry(case) or case.spot.game.deal.board:
        return None
    spot, (keys, name) = case.spot, key_cards_seen(case.spot.game, case.spot.seen)
    if (spot.game.ranking.suits_must_differ or not spot.cards_needed) and spot.is_pat:
        return f"you were dealt a made hand, {spot.game.describe(spot.cards)}"
    if not spot.hold or not spot.cards_needed:
        return None
    made = _spoiled_by(spot)
    hand = f"the hand is {made}, so it" if made else "the hand"
    draws = f"{hand} draws {COUNTS[spot.cards_needed]} to {show_cards(spot.hold)}"
    if keys > 1:
        return f"{draws}, and its {COUNTS[keys]} {name} block their best draws"
    needs_one = spot.game.only_lows and spot.game.ranking.straights_count
    return f"{draws}, with no deuce" if needs_one and not keys else draws


def limp(case: Case) -> str | None:
    limped = case.made_the_wrong_one and case.wrong.share < OFF_CHART and case.spot.first_in
    if _at_entry(case) and limped and _favours(case, _BOLD, _CALL) and case.spot.behind > 1:
        return f"a limp cannot win the blinds, and lets everyone in cheaply. Here {_chart(case)}"
    return None


def players_behind(case: Case) -> str | None:
    spot = case.spot
    if not _favours(case, _FOLD, _GOING_ON):
        return None
    if _at_entry(case) and spot.behind >= 3 and case.right.share:
        behind = f"with {COUNTS[spot.behind]} players still to act behind you"
        return f"{case.facing}{behind}, {_chart(case)}"
    if spot.behind and _priced_in(case):
        behind = f"{COUNTS[spot.behind]} player{'s' if spot.behind > 1 else ''}"
        return f"{case.price}, and you had {case.had}, but {behind} behind you can still raise"
    return None


def position(case: Case) -> str | None:
    spot = case.spot
    if _at_entry(case) and case.right.share:
        if spot.off_button == 0 and _favours(case, _GOING_ON, _FOLD):
            return f"on the button you have position in every round: {_chart(case)}"
        if spot.acts_first and spot.bets > 1 and _favours(case, _FOLD, _GOING_ON):
            return f"{case.facing}and out of position in every round, {_chart(case)}"
    mine, theirs = spot.my_draw or 0, spot.their_draw or 0
    if _favours(case, _CHECK, _BOLD) and spot.needs_to_improve and 0 < theirs <= mine:
        no_lead = f"you drew {COUNTS[mine]} and still need to improve, against {case.opponents}"
        if spot.acts_last:
            return f"{no_lead}: in position, a check takes a free card"
        return f"{no_lead}: out of position, that is too little to lead with"
    return None


def entry_price(case: Case) -> str | None:
    calls = _favours(case, _CALL, _FOLD) and case.right.share
    if _at_entry(case) and calls and case.spot.needs <= 0.25:
        draws = "all the draws" if case.spot.game.draws > 1 else "the draw"
        draws = "the board and the draw" if case.spot.game.deal.board else draws
        return f"{case.price}, with {draws} to come. At that price {_chart(case)}"
    return None


def entry_raise(case: Case) -> str | None:
    if (
        _at_entry(case)
        and _favours(case, _BOLD, _PASSIVE)
        and (case.rights_share or case.right.share) > 0.6
    ):
        thins = " and thins the field" if case.spot.opponents > 1 else ""
        return f"a raise builds the pot{thins}: here {_chart(case)}"
    return None


def chart(case: Case) -> str | None:
    if not _at_entry(case) or not case.right.share:
        return None
    facing = ("here", "here", "facing a raise,", "facing a re-raise,", "facing a cap,")
    return f"{facing[min(case.spot.bets, 3 + case.spot.in_limit)]} {_chart(case)}"


# To call or to fold, after a draw


def bluff_catch(case: Case) -> str | None:
    theirs = case.their_range
    if not (theirs and _favours(case, _CALL, _FOLD) and _priced_in(case)):
        return None
    beats_only_bluffs = (case.equity or 0) <= theirs.busted + _NOTABLE
    if beats_only_bluffs and not case.spot.needs_to_improve and case.spot.opponents == 1:
        return f"you beat only bluffs, but there are enough: {case.standing}, and {case.price}"
    return None


def line(case: Case) -> str | None:
    spot, theirs = case.spot, case.their_range
    beaten = _favours(case, _FOLD, _GOING_ON) and _priced_in(case) is False
    if not beaten or not theirs or theirs.busted >= 0.5:
        return None
    if spot.needs_to_improve or spot.opponents > 1:
        return None
    did = f"drawing {COUNTS[spot.their_draw]}" if spot.their_draw else "standing pat"
    if spot.pat_from_the_deal:
        did += " from the deal"
    return (
        f"{did} and then "
        f"{'raising' if spot.bets > 1 else 'betting'} represents {case.their_hands}. "
        f"H{case.mine[1:]}, you had {case.had}, and {case.price.removeprefix(case.facing)}"
    )


def price(case: Case) -> str | None:
    spot, priced_in = case.spot, _priced_in(case)
    if _favours(case, _FOLD, _GOING_ON) and priced_in is False:
        return f"the price is too high: {case.price}, and {case.standing}"
    if _favours(case, _CALL, _FOLD) and priced_in:
        has_bets_to_pay = spot.cards_needed > 1 and spot.more_betting
        room = ". That leaves enough over for the bets to come" if has_bets_to_pay else ""
        return f"the price is right: {case.price}, and {case.standing}{room}"
    if _favours(case, _CALL, _FOLD) and priced_in is None and spot.street and spot.needs <= 0.2:
        return f"the pot is large for the bet: {case.price}"
    return None


def bets_to_pay(case: Case) -> str | None:
    spot, left = case.spot, case.spot.rounds_left
    near_the_price = (case.equity or 0) > spot.needs * 0.85
    if _favours(case, _FOLD, _GOING_ON) and near_the_price and left and spot.more_betting:
        bets = "big bets" if spot.in_limit else "bets"
        cost = f"there are {bets} still to pay in {COUNTS[left]} more rounds"
        if left == 1:
            cost = "a second-best hand still has to pay on the end"
        raises = ", and a player behind you can raise" if spot.behind else ""
        return f"{case.price}, and {case.standing}. But that is not the whole price: {cost}{raises}"
    return None


def implied_odds(case: Case) -> str | None:
    spot = case.spot
    near = (case.equity or 0) >= spot.needs * 0.6
    if _favours(case, _CALL, _FOLD) and _priced_in(case) is False and spot.rounds_left and near:
        return (
            f"{case.price}, and {case.standing}. The later bets make up the rest: you win them "
            "when you end up ahead, and can get away when you do not"
        )
    return None


def long_draw(case: Case) -> str | None:
    spot, left = case.spot, case.spot.rounds_left
    if spot.street and _favours(case, _FOLD, _GOING_ON) and spot.cards_needed > left > 0:
        return (
            f"{case.facing}you still need {COUNTS[spot.cards_needed]} cards with "
            f"{counted(left, 'draw')} left, against {case.opponents}"
        )
    return None


# To bet or raise, or not


def value(case: Case) -> str | None:
    if not _favours(case, _BOLD, (*_PASSIVE, *_FOLD)) or (_strength(case) or 0) <= 1.1:
        return None
    they_draw = case.spot.rounds_left and case.spot.their_draw and not case.spot.board
    paid = ", so make the draws pay" if they_draw else ""
    crowd = case.spot.opponents
    even = f", where an even share is {1 / (crowd + 1):.0%}" if crowd > 1 else ""
    return f"{case.standing}{even}. That is a {case.right.play.move} for value{paid}"


def bluff(case: Case) -> str | None:
    strength, folds = _strength(case), max(case.folds, default=0)
    if not _favours(case, _BOLD, (*_PASSIVE, *_FOLD)) or strength is None or strength >= BLUFFING:
        return None
    # With no draw left a bluff wins only by folds.
    if folds < _NOTABLE * case.spot.is_pat or (folds < _SOME_FOLDS and not case.spot.rounds_left):
        return None
    may_improve = case.spot.needs_to_improve or (case.spot.board and case.spot.rounds_left)
    kind = "semi-bluff" if may_improve else "bluff"
    works = ""
    if folds >= _NOTABLE:
        works = f": they fold {folds:.0%} of the time"
    elif case.folds and case.spot.rounds_left:
        works = ", which represents a made hand for the rounds to come"
    return f"{case.standing}. A {case.right.play.move} is a {kind}{works}"


def free_card(case: Case) -> str | None:
    spot, strength = case.spot, _strength(case)
    mine, theirs = spot.my_draw, spot.their_draw
    if mine is None or theirs is None or not _favours(case, _BOLD, _CHECK):
        return None
    if mine < theirs and spot.rounds_left and (strength is None or strength >= 1):
        did = f"drew {COUNTS[mine]}" if mine else "were pat"
        had = f", and had {case.had}" if strength else ""
        return f"you {did} against {case.opponents}{had}. A check gives them a free card"
    return None


def lead(case: Case) -> str | None:
    is_near_even = (_strength(case) or 0) >= BLUFFING
    if _favours(case, _BOLD, (*_PASSIVE, *_FOLD)) and is_near_even and case.spot.rounds_left:
        folds = max(case.folds, default=0)
        wins = f", and wins the pot at once {folds:.0%} of the time" if folds >= _SOME_FOLDS else ""
        move = case.right.play.move
        return f"{case.standing}. A {move} takes the lead, and represents more than that{wins}"
    return None


def let_them_bet(case: Case) -> str | None:
    if not _favours(case, _PASSIVE, _BOLD) or (case.equity or 0) < MONSTER:
        return None
    spot = case.spot
    if case.right.play.move is Move.CHECK and not spot.acts_last:
        return f"{case.standing}. A hand so strong wins more by a check-raise"
    if case.right.play.move is Move.CALL and (spot.rounds_left or spot.behind):
        return f"{case.standing}. A call keeps their worse hands and bluffs in the pot"
    return None


def bad_bluff(case: Case) -> str | None:
    spot, strength = case.spot, _strength(case)
    if not _favours(case, (*_PASSIVE, *_FOLD), _BOLD) or strength is None:
        return None
    if strength >= BLUFFING or spot.needs_to_improve or spot.is_pat:
        return None
    return f"{case.standing}. A {case.wrong.play.move} is a bluff, and too few better hands fold"


def too_thin(case: Case) -> str | None:
    if not _favours(case, _PASSIVE, _BOLD) or (_strength(case) or 0) < 1:
        return None
    if case.spot.needs_to_improve or (case.equity or 0) >= MONSTER:
        return None
    move = case.wrong.play.move
    return f"{case.standing}. That is too thin to {move}: it is the better hands that call or raise"


def into_pat(case: Case) -> str | None:
    spot = case.spot
    if _favours(case, _PASSIVE, _BOLD) and spot.their_draw == 0 and spot.needs_to_improve:
        return (
            f"you are still drawing against {case.opponents_and_hands}, so let them do the betting"
        )
    return None


def behind(case: Case) -> str | None:
    if _favours(case, _PASSIVE, _BOLD) and (_strength(case) or 1) < 1:
        return f"{case.standing}. A {case.wrong.play.move} puts in more money while you are behind"
    return None


def sizing(case: Case) -> str | None:
    right, wrong, spot = case.right, case.wrong, case.spot
    if not (right.size and wrong.size):
        return None
    why, other = "risks more than it needs to", "smaller"
    if right.size > wrong.size:
        is_ahead, other = (_strength(case) or 0) > 1.1, "larger"
        why = "wins too little when it is called" if is_ahead else "offers too good a price"
    elif (case.equity or 0) >= MONSTER:
        why = "drives out worse hands that would pay"
    told = f"{case.doing(wrong)} into a pot of {spot.pot:.4g} {why}"
    if len(case.folds) == 2:
        told += f": they fold {case.folds[1]:.0%} of the time, and {case.folds[0]:.0%} to the "
        told += f"{other} size"
    return told if case.equity is None else f"{case.standing}. {told[0].upper()}{told[1:]}"


# Draws


def _compared(case: Case) -> str:
    def wins(option: Option, equity: float | None) -> str:
        outs = case.outs_in_words(case.hold(option), equity)
        return f"{case.doing(option)}{outs} wins {equity:.0%}"

    later = ", counting the draws to come" if case.spot.rounds_left > 1 else ""
    both = f"{wins(case.right, case.equity)}, and {wins(case.wrong, case.wrong_equity)}"
    return f"against {case.opponents_and_hands}, {both}{later}"


def _lead_in_equity(case: Case) -> float | None:
    if case.equity is None or case.wrong_equity is None or not _favours(case, _DRAW, _DRAW):
        return None
    return round(case.equity, 2) - round(case.wrong_equity, 2)


def _extra_cards(case: Case) -> int:
    return case.right.play.cards_drawn - case.wrong.play.cards_drawn


def no_low(case: Case) -> str | None:
    if (_lead_in_equity(case) or 0) <= 0 or case.wrong.play.cards_drawn:
        return None
    made = _spoiled_by(case.spot)
    return made and f"the hand is {made}, which counts against it: {_compared(case)}"


def snow(case: Case) -> str | None:
    spot = case.spot
    # Once all-in, nobody can be bluffed.
    if not _favours(case, _DRAW, _DRAW) or spot.is_pat or not spot.more_betting:
        return None
    seen, name = key_cards_seen(spot.game, spot.seen)
    if not case.right.play.cards_drawn:
        blocked = ""
        if seen > 1:
            blocked = f". You had seen {COUNTS[seen]} {name}, which blocks their best hands"
        made = _spoiled_by(spot)
        on = f" on {made}" if made else ""
        return (
            f"standing pat{on} is a snow: it represents a made hand, and wins by betting{blocked}"
        )
    if not case.wrong.play.cards_drawn and case.equity is not None:
        blocked = ""
        if seen > 1:
            blocked = f", though the {COUNTS[seen]} {name} that you had seen block their best hands"
        return (
            f"standing pat is a snow, which wins only as a bluff{blocked}. Against "
            f"{case.opponents}, {case.doing(case.right)} wins {case.equity:.0%} at a showdown"
        )
    return None


def dead_card(case: Case) -> str | None:
    spot, ranking = case.spot, case.spot.game.ranking
    lead = _lead_in_equity(case)
    if lead is None or lead < 0 or len(spot.game.ways_to_win) > 1 or not ranking.is_low:
        return None
    hold = case.hold(case.wrong)
    if not case.wrong.play.cards_drawn or not hold or _extra_cards(case) < 0:
        return None
    ranks = spot.ranks(hold)
    compared = f": {_compared(case)}" if lead > 0 else ""
    if len(set(ranks)) < len(ranks):
        spoils = "plays as only one card" if ranking.suits_must_differ else "spoils a low hand"
        return f"a pair {spoils}{compared}"
    if ranking.suits_must_differ and len({card & 3 for card in hold}) < len(hold):
        return f"two cards of one suit play as only one, so keeping both wastes a card{compared}"
    rest = ", and the rest is a rough draw" if _extra_cards(case) > 1 else ""
    return f"the ace is the highest card in this game{rest}{compared}" if ranks[0] == ACE else None


def keep(case: Case) -> str | None:
    if not (_lead_in_equity(case) or 0) > 0 > _extra_cards(case):
        return None
    if not case.right.play.cards_drawn:
        return f"the hand is good enough: {_compared(case)}"
    kept = {card >> 2 for card in case.hold(case.wrong)}
    more = tuple(card for card in case.hold(case.right) if card >> 2 not in kept)
    if not more:
        return None
    return (
        f"{show_cards(more)} {'is' if len(more) == 1 else 'are'} worth keeping: {_compared(case)}"
    )


def too_rough(case: Case) -> str | None:
    if (_lead_in_equity(case) or 0) > 0 < _extra_cards(case):
        rough = "the draw is rough, and too often loses when it hits"
        if not case.spot.game.drawing_low:
            rough = "the extra cards kept add too little"
        rough = rough if case.wrong.play.cards_drawn else "the hand is too rough to keep"
        return f"{rough}: {_compared(case)}"
    return None


def better_hold(case: Case) -> str | None:
    lead = _lead_in_equity(case)
    if lead is not None and lead > 0 == _extra_cards(case):
        return f"the other cards draw worse: {_compared(case)}"
    return None


def later_betting(case: Case) -> str | None:
    """Explains a draw that wins no more showdowns, but wins more in the betting."""
    lead = _lead_in_equity(case)
    if lead is None or lead > 0 or not case.spot.more_betting or not _extra_cards(case):
        return None
    if _extra_cards(case) < 0:
        why = "drawing fewer represents a stronger hand, and wins more in the betting"
    elif lead < -_NOTABLE or not case.spot.game.only_lows:
        return None
    else:
        why = "the smoother draw makes hands that can bet, where a rough hand can only pay off"
    return f"{_compared(case)}. But {why}"


def outs(case: Case) -> str | None:
    if case.right.play.move is not Move.DRAW:
        return None
    told = case.outs_in_words(case.hold(case.right), case.equity)
    return f"{case.doing(case.right)} has {told.strip(' ()')}" if told else None


def both_halves(case: Case) -> str | None:
    """Explains a draw in a game with a board, by its share of each half."""
    if not (case.halves and case.wrong_halves) or case.right.play.move is not Move.DRAW:
        return None

    def wins(option: Option, halves: Halves) -> str:
        whole = f"{sum(halves) / 2:.0%} of the pot"
        return f"{case.doing(option)} wins {whole} ({halves.in_words(case.spot.game)})"

    told, lead = wins(case.right, case.halves), _lead_in_equity(case) or 0
    if case.right is case.wrong:
        return told
    told += f", and {wins(case.wrong, case.wrong_halves)}"
    if lead < 0 and case.spot.more_betting:
        return f"{told}. But the first wins more in the betting to come"
    return told if lead >= 0 else None


def one_half(case: Case) -> str | None:
    halves = case.halves
    if not (halves and halves.is_one_way and _favours(case, _PASSIVE, _BOLD)):
        return None
    if case.spot.opponents > 1 or max(halves) < MONSTER:
        return None
    return (
        f"{case.standing}. You play for one half, so a {case.wrong.play.move} that is called "
        "mostly gets its own money back"
    )


# What is added to the deciding reason


def _given_up(case: Case) -> Cards | None:
    """Returns the hold of the draw that the right play gives up, if there is one."""
    if _favours(case, _DRAW, _DRAW) and case.wrong.play.cards_drawn:
        return case.hold(case.wrong)
    return (
        case.spot.hold if _favours(case, _FOLD, _GOING_ON) and case.spot.needs_to_improve else None
    )


def straights(case: Case) -> str | None:
    if not case.spot.game.ranking.straights_count:
        return None
    spot, hold = case.spot, _given_up(case)
    if _at_entry(case) and spot.needs_to_improve:
        lowest = tuple({card >> 2: card for card in spot.cards}.values())[:4]
        hold = (
            lowest
            if spot.ranks(lowest)[0] <= _NINE and len(spot.straight_ranks(lowest)) > 1
            else hold
        )
    if hold is None:
        return None
    ranks = spot.straight_ranks(hold)
    kept = spot.straight_ranks(case.hold(case.right)) if case.right.play.move is Move.DRAW else ()
    if len(ranks) <= len(kept):
        return None
    catches = " or ".join(RANKS[rank] for rank in ranks)
    return f"{show_cards(hold)} is a straight draw: any {catches} makes a straight, and no low"


def flushes(case: Case) -> str | None:
    game = case.spot.game
    if not (game.only_lows and game.ranking.straights_count):
        return None
    kept = case.hold(case.right) if case.right.play.move is Move.DRAW else None
    for hold in filter(None, [_given_up(case), kept]):
        if len(hold) == 4 and len({card & 3 for card in hold}) == 1:
            suit = _SUITS[hold[0] & 3]
            return f"{show_cards(hold)} is a flush draw: any {suit} makes a flush, and no low"
    return None


def rough_draw(case: Case) -> str | None:
    spot, hold = case.spot, _given_up(case)
    if not hold or len(spot.game.ways_to_win) > 1 or not spot.game.only_lows:
        return None
    if case.right.play.move is Move.DRAW or len(hold) < 3:
        return None
    if spot.ranks(hold)[0] >= _NINE:
        return f"{show_cards(hold)} is a rough draw, which often loses when it hits"
    live, made = sum(case.outs(hold).values()), len(spot.outs(hold, spot.game.sides[0]))
    if case.their_range and case.outs_in_words(hold, case.equity) and live < made / 2:
        return f"{made} cards make {spot.game.sides[0].good[1]}, but most of those would still lose"
    return None


def dead_outs(case: Case) -> str | None:
    spot, hold = case.spot, _given_up(case)
    if not hold:
        return None
    if len(hold) != len(spot.cards) - 1 or spot.seen == to_mask(spot.cards):
        return None
    unseen = replace(case, spot=replace(spot, seen=to_mask(spot.cards)))
    if (dead := sum(unseen.outs(hold).values()) - sum(case.outs(hold).values())) > 0:
        return f"you had thrown away {counted(dead, 'out')}, now dead"
    return None


# The first of these rules that applies gives the deciding reason.
DECIDING: tuple[Rule, ...] = (
    sizing, limp, entry_price, entry_raise, bluff_catch, line, bets_to_pay, price, players_behind,
    implied_odds, long_draw, free_card, value, bluff, lead, let_them_bet, bad_bluff,
    position, into_pat, too_thin, behind, chart, no_low, snow, dead_card, keep, too_rough,
    better_hold, later_betting, outs,
)  # fmt: skip
WITH_A_BOARD: tuple[Rule, ...] = (
    both_halves, sizing, limp, entry_price, entry_raise, bets_to_pay, price, players_behind,
    implied_odds, value, bluff, lead, let_them_bet, bad_bluff, one_half, position, too_thin, behind,
    chart,
)  # fmt: skip
ADDED: tuple[Rule, ...] = (straights, flushes, rough_draw, dead_outs)
_MOST_ADDED = 2


def reasons_for(case: Case) -> dict[str, str]:
    """Returns the sentences that explain the case, keyed by the ids of their rules."""
    has_board = case.spot.game.deal.board
    rules = WITH_A_BOARD if has_board else DECIDING
    if case.is_only_unusual:
        rules = (chart,)
    elif case.right is case.wrong:
        # With no play to argue against, only a usual play has a reason.
        of_a_usual_play = (chart, both_halves) if has_board else (chart, snow, outs)
        rules = of_a_usual_play if case.right.share >= OFTEN else ()
    told = ((rule.__name__, text) for rule in rules if (text := rule(case)))
    hand = starting_hand(case)
    found = dict([(starting_hand.__name__, hand)] if hand else []) | dict(islice(told, 1))
    added = [(rule.__name__, text) for rule in ADDED if not has_board and (text := rule(case))]
    return found | dict(added[:_MOST_ADDED])
