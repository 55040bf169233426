"""Turn the stored texts of a hand into PHH, or say why it cannot hold them. Workers run this."""

from collections.abc import Sequence
from contextlib import suppress

from analysis.poker.dealer import IllegalHand
from analysis.poker.hand import Action, Hand, Move
from analysis.poker.replay import Replay, replay
from ingest.rooms.phh.writer import CODES, write_hand
from ingest.rooms.registry import read_stored_hand
from ingest.store.hands.texts import StoredText


def as_phh(hands: Sequence[Sequence[StoredText]]) -> list[tuple[str, str] | IllegalHand]:
    """Returns each hand's label and PHH, or the reason why it has none."""
    found: list[tuple[str, str] | IllegalHand] = []
    for texts in hands:
        try:
            found.append((f"{texts[0].room}-{texts[0].hand_no}", _as_phh(texts)))
        except IllegalHand as fault:
            found.append(fault)
    return found


def _as_phh(texts: Sequence[StoredText]) -> str:
    """Raises IllegalHand, with the reason, for a hand that PHH cannot hold."""
    whole = _with_every_heros_cards(texts)
    hand = whole.hand
    if (hand.game, hand.betting) not in CODES:
        raise IllegalHand(f"PHH has no code for {hand.betting} {hand.game.name}")
    if hand.reruns or hand.cashouts:
        raise IllegalHand("PHH has no notation for a cash-out, or a draw that is run twice")
    if hand.cap:
        raise IllegalHand("PHH has no notation for a table's cap")
    if whole.folded_all_in:
        raise IllegalHand("PHH has no notation for the fold of a player who is all-in")
    if _short_of_a_post(hand):
        raise IllegalHand("PHH has no notation for a newcomer's post beside a stack that short")
    text = write_hand(whole)
    with suppress(IllegalHand):
        if _money(_read(text)) == _money(whole):
            return text
    raise IllegalHand("PHH's rules would give these blinds and bets another result")


def _short_of_a_post(hand: Hand) -> bool:
    """Whether a newcomer posts a blind and some stack is too short to cover that post.

    The PHH writer's substitutes for such a post give the right result only if all can cover it.
    """
    big_blinds = [action for action in hand.actions if action.move is Move.BIG_BLIND]
    dead = (action.amount for action in hand.actions if action.move in (Move.ANTE, Move.DEAD_BLIND))
    most_owed = hand.big_blind + max(dead, default=0)
    return len(big_blinds) > 1 and any(seat.stack <= most_owed for seat in hand.seats)


def _money(read: Replay) -> object:
    return read.net, read.vpip, read.hand.pot, read.hand.rake


def _with_every_heros_cards(texts: Sequence[StoredText]) -> Replay:
    """Merges the texts of one hand. Only their heroes' hole cards are kept from the deal."""
    by_text = {text: _read(text) for text in {stored.text for stored in texts}}
    first, dealt = by_text[texts[0].text], {}
    hand = first.hand
    draws: dict[tuple[str, int], Action] = {}
    for stored in texts:
        read = by_text[stored.text].hand
        # Players are matched by seat, since one text may mask the names.
        names = dict(zip(read.players, hand.players, strict=False))
        if stored.hero and stored.hero in read.dealt:
            name = names[stored.hero]
            dealt[name] = read.dealt[stored.hero]
            for action in read.actions:
                if action.move is Move.DRAW and action.player == stored.hero:
                    draws[name, action.street] = action._replace(player=name)
    actions = [
        draws.get((action.player, action.street), action) if action.move is Move.DRAW else action
        for action in hand.actions
    ]
    merged = hand._replace(dealt=dealt, actions=tuple(actions))
    return first if merged == hand else replay(merged)


def _read(text: str) -> Replay:
    try:
        return read_stored_hand(text)
    except IllegalHand:
        # The specific reason is dropped, so that all such hands are counted together.
        raise IllegalHand("the stored text no longer reads") from None
