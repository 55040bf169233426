"""Follow a hero's cards through the draws."""

from typing import NamedTuple

from analysis.poker.cards import Cards, show_cards
from analysis.poker.hand import Action, Hand, Move


class Holdings(NamedTuple):
    # The hand held in each betting round that the player reached. Empty if there is a fault.
    by_street: tuple[Cards, ...]
    # Why the history's cards cannot be right, if they cannot.
    fault: str | None = None


def follow_cards(hand: Hand, hero: str) -> Holdings:
    held = [hand.dealt[hero]]
    out_of_deck = set(held[0])
    for action in hand.actions:
        if action.move is Move.RESHUFFLE:
            out_of_deck = set(held[-1])
        elif action.move is Move.DRAW and action.player == hero:
            if fault := _draw_fault(action, set(held[-1]), out_of_deck):
                return Holdings((), f"at draw {action.street + 1}, {fault}")
            kept = tuple(card for card in held[-1] if card not in (action.thrown or ()))
            held.append(kept + (action.received or ()))
            out_of_deck.update(held[-1])
    if set(hand.shown.get(hero, held[-1])) != set(held[-1]):
        shown, drawn = show_cards(hand.shown[hero]), show_cards(held[-1])
        return Holdings((), f"the hand shown ({shown}) is not the hand drawn ({drawn})")
    return Holdings(tuple(held))


def _draw_fault(draw: Action, held: set[int], out_of_deck: set[int]) -> str | None:
    thrown, received = set(draw.thrown or ()), set(draw.received or ())
    if len(thrown) != draw.cards_drawn or len(received) != draw.cards_drawn:
        return "the cards thrown and received do not match the number drawn"
    if not thrown <= held:
        return f"{show_cards(sorted(thrown - held))} is thrown but was not held"
    if draw.kept is not None and set(draw.kept) != held - thrown:
        return f"the cards kept ({show_cards(draw.kept)}) are not the ones held"
    if received & out_of_deck:
        return f"{show_cards(sorted(received & out_of_deck))} is dealt a second time"
    return None
