"""The rules of a draw hand, compiled.

`analysis.poker.dealer` holds the same rules for reading histories, and a test plays hands
through both. Seats count from the left of the button; sets of seats and of cards are bit masks.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.records import Record, array_field, new_record
from analysis.kernels.seeds import branch, random_cards
from analysis.kernels.shapes import count_bits, lowest_bit, shape_of
from analysis.poker.cards import Cards, from_mask
from analysis.poker.games import Betting, Deal

# These bound the arrays and encodings. A hand's own limits are in its `Table`.
MAX_SEATS, MAX_DRAWS, MAX_BETS = 8, 3, 4
MAX_ROUNDS = MAX_DRAWS + 1
# A stage is a step of the hand: betting round r is stage 2r, and the draw after it 2r + 1.
STAGES = MAX_ROUNDS + MAX_DRAWS
DRAW_STAGES, LATER_BET_STAGES = range(1, STAGES, 2), range(2, STAGES, 2)

NOBODY = -1
_NO_CAP = 1_000
_DECK = (1 << 52) - 1

# A betting option. CALL is also a check, and RAISE a bet. At a draw, the option is the count.
FOLD, CALL, RAISE = 0, 1, 2
OPTIONS = 6

BETTING, DRAWING, OVER = 0, 1, 2

# A seat's latest draw is recorded as one of these, strongest first.
STILL_PAT, PAT, DREW_ONE, DREW_TWO, DREW_MORE, NOT_DRAWN = range(6)

# A seat's history is one octal digit for its position, then one for each betting round and draw.
# A round's digit is the seat's last action: 0 a check, 1 to 3 a call of that many bets or more,
# and 4 to 7 the first to fourth bet. A draw's is 1 more than the cards taken.
DIGIT_BITS = 3
# A seat's actions have these bits for each betting round: a check, a call, a second call, and
# the first to fourth bet. Any later bet counts as the fourth.
CHECKED, CALLED, CALLED_AGAIN, FIRST_BET, ACTION_BITS = 1, 2, 4, 8, 7


class Choice(NamedTuple):
    # FOLD, CALL or RAISE, or the cards drawn.
    code: int
    chips: int = 0


class Table(Record):
    """A hand in progress. It is flat, so that a kernel can copy it without allocating."""

    seats: int
    last_round: int
    draws_after: int  # the betting rounds that a draw follows
    board_size: int  # the number of board cards in the last round
    big_bets_from: int
    bet_cap: int
    small_bet: int
    unit: int  # the unit of values: the big bet in limit, and otherwise the big blind
    pot_share: float  # the largest raise in pots, or 0 in limit
    last_raise: int  # by how much the last full bet or raise went up
    big_blind_seat: int
    rake_rate: float
    rake_cap: float
    phase: int
    street: int  # the betting round, which the draw after it shares
    turn: int
    live: int
    all_in: int
    waiting: int  # the seats that are still to act in this round
    acted: int  # the seats that acted since the last full bet, and so cannot raise a short all-in
    entered: int  # the seats that put money in by choice
    bets: int
    full_bet: int  # the round total of the last full bet or raise
    high_bet: int
    aggressor: int
    earlier_aggressor: int
    pot: int
    dead_money: int  # chips in the main pot that count toward nobody's stake
    gone: int  # the cards that are no longer in the deck
    just_thrown: int  # the discards of the current draw
    discards_return: int  # the room can deal players their own discards again
    reshuffles: int
    board: int
    # The board as it was in each round so far.
    boards = array_field(np.int64, MAX_ROUNDS)
    stack = array_field(np.int64, MAX_SEATS)
    in_round = array_field(np.int64, MAX_SEATS)
    paid = array_field(np.int64, MAX_SEATS)
    cards = array_field(np.int64, MAX_SEATS)
    thrown = array_field(np.int64, MAX_SEATS)
    shapes = array_field(np.int32, MAX_SEATS)
    drew = array_field(np.int32, MAX_SEATS)
    history = array_field(np.int32, MAX_SEATS)
    actions = array_field(np.int32, MAX_SEATS)
    # In big-bet games, the `size_in_pots` of each seat's latest bet or raise in each round.
    sizes = array_field(np.float32, MAX_SEATS, MAX_ROUNDS)
    # `prizes.play_for` fills these. `prizes` is indexed by finishing place. `chip_worth` is the
    # prize money that one chip is worth to a seat, averaged over all-ins with each rival. `risks`
    # is how often a seat must win an all-in with a rival to break even.
    prizes = array_field(np.float64, MAX_SEATS)
    chip_worth = array_field(np.float64, MAX_SEATS)
    risks = array_field(np.uint8, MAX_SEATS, MAX_SEATS)


# Kernels can read a dtype from a global, but not from a class.
TABLE = Table.DTYPE


def new_table(
    deal: Deal,
    *,
    stacks: Sequence[int],
    blinds: Sequence[int],
    antes: Sequence[int] = (),
    dead_money: int = 0,
    big_blind_seat: int,
    small_bet: int,
    big_bet: int,
    betting: Betting = Betting.LIMIT,
    straddler: int = NOBODY,
) -> Table:
    """A table with the blinds posted and no cards dealt, waiting for its first action.

    `stacks` are from before the antes and blinds, and from after any dead money. `blinds` include
    any straddles, and `straddler` posted the last.
    """
    if deal.stud or deal.rounds > MAX_ROUNDS or deal.bet_cap > MAX_BETS:
        raise ValueError(f"The compiled table cannot play {deal}.")
    table, is_limit = new_record(Table), not betting.pot_share
    money = np.zeros((3, len(stacks)), np.int64)
    money[0], money[1], money[2, : len(antes)] = stacks, blinds, antes
    draws, cap = sum(1 << at for at in deal.draws_after), deal.bet_cap if is_limit else _NO_CAP
    rules = deal.rounds - 1, draws, deal.board, deal.big_bets_from, cap
    bets = small_bet, big_bet if is_limit else small_bet, dead_money
    _post(table, rules, float(betting.pot_share), bets, money, big_blind_seat, straddler)
    return table


@kernel
def _post(
    table: Table,
    rules: tuple[int, int, int, int, int],
    pot_share: float,
    bets: tuple[int, int, int],
    money: NDArray[np.int64],
    big_blind_seat: int,
    straddler: int,
) -> None:
    """`money` has the stacks, the blinds and the antes, by seat."""
    table.last_round, table.draws_after, table.board_size, table.big_bets_from, table.bet_cap = (
        rules
    )
    table.small_bet, table.unit, table.dead_money = bets
    table.seats, table.big_blind_seat, table.pot_share = money.shape[1], big_blind_seat, pot_share
    table.pot, table.live, highest = table.dead_money, (1 << table.seats) - 1, table.small_bet
    for seat in range(MAX_SEATS):
        table.drew[seat] = NOT_DRAWN
    for seat in range(table.seats):
        table.in_round[seat], table.paid[seat] = money[1, seat], money[1, seat] + money[2, seat]
        table.stack[seat] = money[0, seat] - table.paid[seat]
        table.pot += table.paid[seat]
        table.all_in |= (table.stack[seat] == 0) << seat
        highest = max(highest, money[1, seat])
        # The big blind is 7, the small blind 6, and the others count from the button.
        from_the_button = min(table.seats - 1 - seat, 5)
        in_the_blinds = 7 - (seat < big_blind_seat)
        table.history[seat] = in_the_blinds if seat <= big_blind_seat else from_the_button
    table.waiting = table.live & ~table.all_in
    table.bets, table.full_bet, table.high_bet = 1, table.small_bet, table.small_bet
    table.aggressor = table.earlier_aggressor = NOBODY
    table.turn = big_blind_seat
    if straddler != NOBODY:
        table.turn = straddler
        table.last_raise = table.full_bet = table.high_bet = highest
    _pass_turn(table)


def blinds_table(
    deal: Deal,
    stacks: Sequence[int],
    *,
    small_blind: int = 5,
    small_bet: int = 10,
    newcomer: int = NOBODY,
    betting: Betting = Betting.LIMIT,
    ante: int = 0,
) -> Table:
    """A new table with the usual two blinds. Heads-up, the button posts the small one.

    A `newcomer` outside the blinds posts a big blind as well.
    """
    seats = len(stacks)
    blinds = [small_bet, small_blind] if seats == 2 else [small_blind, small_bet]
    blinds += [small_bet if seat == newcomer else 0 for seat in range(2, seats)]
    antes = [min(ante, stack) for stack in stacks]
    return new_table(
        deal,
        stacks=stacks,
        blinds=[min(b, stack - a) for b, a, stack in zip(blinds, antes, stacks, strict=True)],
        antes=antes,
        betting=betting,
        big_blind_seat=0 if seats == 2 else 1,
        small_bet=small_bet,
        big_bet=2 * small_bet,
    )


def live_seats(table: Table) -> list[int]:
    live = int(table.live)
    return [seat for seat in range(MAX_SEATS) if live >> seat & 1]


@kernel
def stage_of(table: Table) -> int:
    return int(2 * table.street + (table.phase == DRAWING))


@kernel
def stage_from_the_end(table: Table) -> int:
    """Returns the matching stage of triple draw, where a single draw counts as the last one."""
    stage = stage_of(table)
    return stage + 2 * (MAX_DRAWS - table.last_round) * (stage > 0)


@kernel
def draws_before(table: Table) -> int:
    """Counts the draws that came before this round."""
    return count_bits(table.draws_after & (1 << table.street) - 1)


@kernel
def draws_to_come(table: Table) -> int:
    """Counts the draws that are left, including one in progress."""
    return count_bits(table.draws_after >> table.street)


@kernel
def decision_seed(table: Table, seed: int) -> int:
    """The seed of the decision at hand. It does not depend on the path that led here."""
    bets = table.bets if table.phase == BETTING else 0
    return branch(seed, (bets * STAGES + stage_of(table)) * MAX_SEATS + table.turn)


@kernel
def bet_size(table: Table) -> int:
    """Returns the size of a bet in this round or, in a big-bet game, the minimum."""
    if table.pot_share:
        return max(table.small_bet, table.last_raise)
    return table.small_bet if table.street < table.big_bets_from else table.unit


@kernel
def owed(table: Table) -> int:
    """What a call costs the player to act."""
    return int(min(table.high_bet - table.in_round[table.turn], table.stack[table.turn]))


@kernel
def can_bet_on(table: Table) -> bool:
    """Whether the player to act, after calling, and some opponent both still have chips."""
    rivals = table.live & ~table.all_in & ~(1 << table.turn)
    return bool(rivals != 0 and table.stack[table.turn] > owed(table))


@kernel
def allowed(table: Table, option: int) -> int:
    """Returns the option, or CALL in place of a barred raise or a needless fold."""
    if option == FOLD and owed(table) > 0:
        return FOLD
    reopened = not table.acted >> table.turn & 1
    if option == RAISE and table.bets < table.bet_cap and reopened and can_bet_on(table):
        return RAISE
    return CALL


@kernel
def playable(table: Table, option: int) -> int:
    """Returns what `allowed` does at a bet, and the option itself at a draw."""
    return option if table.phase == DRAWING else allowed(table, option)


@kernel
def chips_for(table: Table, option: int) -> int:
    """Returns the chips that the option puts in. In a big-bet game, a raise is the minimum."""
    if option == RAISE:
        over = table.high_bet if table.pot_share else table.full_bet
        to_raise = over + bet_size(table) - table.in_round[table.turn]
        return int(min(to_raise, table.stack[table.turn]))
    return owed(table) if option == CALL else 0


@kernel
def most_chips(table: Table) -> int:
    """Returns the most chips that a raise can put in."""
    by_the_pot = owed(table) + table.pot_share * (table.pot + owed(table))
    return max(int(min(by_the_pot, table.stack[table.turn])), chips_for(table, RAISE))


@kernel
def effective_chips(table: Table) -> int:
    """The most that the player to act can put in and have called."""
    most = 0
    for seat in range(table.seats):
        if seat != table.turn and table.live >> seat & 1:
            most = max(most, table.stack[seat] + table.in_round[seat])
    return int(min(most - table.in_round[table.turn], table.stack[table.turn]))


@kernel
def size_in_pots(table: Table, chips: int) -> float:
    """Returns the part of a raise that can be called, as a fraction of the pot after a call."""
    call = owed(table)
    return max((min(chips, effective_chips(table)) - call) / (table.pot + call), 1e-3)


@kernel
def _next_seat(seats: int, after: int) -> int:
    return (after + 1 + lowest_bit((seats | seats << MAX_SEATS) >> (after + 1))) & (MAX_SEATS - 1)


@kernel
def _begin_round(table: Table) -> None:
    table.phase, table.bets, table.turn = BETTING, 0, table.seats - 1
    table.street += 1
    table.waiting = table.live & ~table.all_in


@kernel
def _pass_turn(table: Table) -> None:
    """Move to the next player to bet or to draw, or end the hand."""
    while _closes_the_round(table):
        if table.draws_after >> table.street & 1:
            table.phase, table.turn = DRAWING, lowest_bit(table.live)
            return
        _begin_round(table)


@kernel
def _closes_the_round(table: Table) -> bool:
    """Returns True if another round or a draw follows, and resets the round's bets.

    Otherwise it passes the turn to the next player to bet, or ends the hand.
    """
    with_chips = table.live & ~table.all_in
    if count_bits(with_chips) == 1:
        # The last player with chips need only match the all-ins, even under a big blind.
        table.high_bet = 0
        for seat in range(table.seats):
            table.high_bet = max(table.high_bet, table.in_round[seat])
        if table.in_round[_next_seat(with_chips, table.turn)] == table.high_bet:
            table.waiting = 0
    if count_bits(table.live) == 1 or (not table.waiting and table.street == table.last_round):
        table.phase = OVER
    elif table.waiting:
        table.turn = _next_seat(table.waiting, table.turn)
    else:
        table.earlier_aggressor, table.aggressor = table.aggressor, NOBODY
        table.full_bet = table.high_bet = table.acted = table.just_thrown = table.last_raise = 0
        for seat in range(MAX_SEATS):
            table.in_round[seat] = 0
        return True
    return False


@kernel
def _record_action(table: Table, stage: int, digit: int) -> None:
    shift = DIGIT_BITS * (stage + 1)
    table.history[table.turn] = table.history[table.turn] & ~(7 << shift) | digit << shift


@kernel
def bet(table: Table, option: int, chips: int) -> None:
    """The player to act folds, or puts in `chips` to call or raise."""
    seat = table.turn
    me = 1 << seat
    if option == RAISE and table.pot_share:
        table.sizes[seat, table.street] = size_in_pots(table, chips)
    table.stack[seat] -= chips
    table.in_round[seat] += chips
    table.paid[seat] += chips
    table.pot += chips
    if chips:
        table.entered |= me
    if table.stack[seat] == 0:
        table.all_in |= me
    if option == FOLD:
        table.live &= ~me
    elif option == RAISE:
        raised_by, table.high_bet = table.in_round[seat] - table.high_bet, table.in_round[seat]
        table.waiting = table.live & ~table.all_in
        table.aggressor = seat
        # An all-in reopens the betting if it is a whole raise or, in limit, half of one.
        if (1 if table.pot_share else 2) * (table.high_bet - table.full_bet) >= bet_size(table):
            table.last_raise = max(table.last_raise, raised_by)
            table.full_bet = table.high_bet
            table.bets += 1
            table.acted = 0
    digit = min(table.bets, MAX_BETS) + 3 if option == RAISE else min(table.bets, 3)
    _record_action(table, 2 * table.street, digit)
    shift = ACTION_BITS * table.street
    if option == RAISE:
        table.actions[seat] |= FIRST_BET << min(max(table.bets, 1), MAX_BETS) - 1 << shift
    elif option == CALL:
        again = table.actions[seat] >> shift & CALLED
        table.actions[seat] |= (
            CHECKED if not chips else CALLED_AGAIN if again else CALLED
        ) << shift
    table.acted |= me
    table.waiting &= ~me
    _pass_turn(table)


def fold_all_in(table: Table, seat: int) -> None:
    """Folds a seat out of turn, as a room does to an absent player who is all-in on a post."""
    table.live &= ~(1 << seat)
    if count_bits(table.live) == 1:
        table.phase = OVER
    elif table.phase == DRAWING:
        table.turn = lowest_bit(table.live)


@kernel
def cards_drawn(table: Table, seat: int, round_: int) -> int:
    """Returns how many cards the seat drew after that betting round, or -1 if it has not drawn."""
    return int((table.history[seat] >> DIGIT_BITS * (2 * round_ + 2) & 7) - 1)


def draws_of(table: Table, seat: int) -> list[int]:
    """The cards that the seat has taken at each draw so far."""
    counts = (cards_drawn(table, seat, round_) for round_ in range(MAX_DRAWS))
    return [count for count in counts if count >= 0]


@kernel
def note_draw(table: Table, count: int) -> None:
    """Records that the player to act takes `count` cards at this round's draw."""
    seat = table.turn
    _record_action(table, 2 * table.street + 1, count + 1)
    if count == 0:
        table.drew[seat] = STILL_PAT if table.drew[seat] <= PAT else PAT
    else:
        table.drew[seat] = min(PAT + count, DREW_MORE)


@kernel
def announce_draw(table: Table, count: int) -> None:
    """Records how many cards were drawn and passes the turn, without dealing any cards."""
    seat = table.turn
    note_draw(table, count)
    if table.live >> (seat + 1):
        table.turn = _next_seat(table.live, seat)
    else:
        _begin_round(table)
        _pass_turn(table)


@kernel
def give(table: Table, seat: int, cards: int) -> None:
    table.cards[seat] = cards
    table.shapes[seat] = shape_of(cards)
    table.gone |= cards


@kernel
def board_cards_in(table: Table, round_: int) -> int:
    """Returns the size of the board in that round. The flop comes before the second round."""
    return int(table.board_size - table.last_round + round_ if table.board_size and round_ else 0)


@kernel
def show_board(table: Table, round_: int, board: int) -> None:
    table.board = table.boards[round_] = board
    table.gone |= board


def board_of(table: Table) -> Cards:
    """Returns the board's cards in the order of the rounds that dealt them."""
    boards = pairwise(table.boards.tolist())
    return tuple(card for before, now in boards for card in from_mask(now & ~before))


@kernel
def cards_in_play(table: Table) -> int:
    cards = table.board
    for seat in range(table.seats):
        cards |= table.cards[seat] if table.live >> seat & 1 else 0
    return int(cards)


@kernel
def deal_board(table: Table, seed: int, until: int = 0) -> None:
    """Deals the board cards that are due by now, or by the round `until`. `seed` is the hand's."""
    for round_ in range(1, max(table.street, until) + 1 if table.board_size else 0):
        count = board_cards_in(table, round_) - count_bits(table.board)
        if count > 0:
            if count_bits(table.gone) + count > 52:
                table.gone, table.reshuffles = cards_in_play(table), table.reshuffles + 1
            cards = random_cards(count, table.gone, branch(seed, -40 - round_))
            show_board(table, round_, table.board | cards)


@kernel
def deal(hand_size: int, table: Table, seed: int) -> None:
    for seat in range(table.seats):
        give(table, seat, random_cards(hand_size, table.gone, branch(seed, -2 - seat)))
    deal_board(table, seed)


@kernel
def act(table: Table, code: int, chips: int) -> None:
    """Applies a bet, or announces the number of cards drawn, without dealing any cards."""
    if table.phase == DRAWING:
        announce_draw(table, code)
    else:
        bet(table, code, chips)


@kernel
def barred_discards(table: Table, seat: int) -> int:
    """The seat's own discards, if the room never deals those back."""
    return 0 if table.discards_return else int(table.thrown[seat])


@kernel
def _reshuffle(table: Table, count: int) -> int:
    """Make a new deck for a draw of `count`. Returns the cards dealt from the old one first.

    PokerStars shuffles the stub with all the discards but the drawer's latest. Full Tilt deals out
    the stub, and leaves out the discards of this draw unless it needs them.
    """
    table.reshuffles += 1
    stub = _DECK & ~table.gone if table.discards_return else 0
    table.gone = stub | cards_in_play(table)
    enough = count_bits(table.gone | table.just_thrown) + count - count_bits(stub) <= 52
    if table.discards_return and enough:
        table.gone |= table.just_thrown
    return stub


@kernel
def draw(table: Table, hold: int, seed: int) -> None:
    """The player to act keeps `hold` and draws to it."""
    seat = table.turn
    thrown = table.cards[seat] & ~hold
    count = count_bits(thrown)
    if count:
        table.just_thrown |= thrown
        table.thrown[seat] |= thrown
        stub, own = 0, barred_discards(table, seat)
        if count_bits(table.gone | own) + count > 52:
            stub = _reshuffle(table, count)
            # Only a table with more seats than the room allows can need the player's own discards.
            if count_bits(table.gone | own) + count > 52:
                own = 0
        caught = random_cards(count - count_bits(stub), table.gone | own, seed)
        give(table, seat, hold | stub | caught)
    announce_draw(table, count)
