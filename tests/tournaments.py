"""A sit-and-go of four, written for the tests: its hands and its summary."""

from tests.samples import changed

NUMBER = "730000001"
SUMMARY = f"""PokerStars Tournament #{NUMBER}, Limit Badugi
Buy-In: $4.00/$0.40 USD
4 players
Total Prize Pool: $16.00 USD
Tournament started 2026/02/10 21:00:00 CET [2026/02/10 15:00:00 ET]

  1: Big (Norway), $10.40 (65%)
  2: Hero (Congo (Kinshasa)), $5.60 (35%)
  3: Short (Malta),
  4: Early (Peru),

You finished in 2nd place (eliminated at hand #904).
"""


def hand(minute, stacks, notices="", game="Badugi"):
    """Everyone folds to the big blind. The stacks are by player, from the small blind."""
    small, big, *others = stacks
    cards, deal = ("Ad 2s 3c 5h", "DEALING HANDS") if game == "Badugi" else ("Ad Kd", "HOLE CARDS")
    lines = [
        f"PokerStars Hand #{900 + minute}: Tournament #{NUMBER}, $4.00+$0.40 USD {game} Limit - "
        f"Level VI (200/400) - 2026/02/10 15:{minute:02}:00 ET",
        f"Table '{NUMBER} 1' 6-max Seat #{len(stacks) if others else 1} is the button",
        *(f"Seat {at}: {name} ({stacks[name]} in chips)" for at, name in enumerate(stacks, 1)),
        *(f"{small}: posts small blind 100", f"{big}: posts big blind 200", f"*** {deal} ***"),
        f"Dealt to Hero [{cards}]",
        *(f"{name}: folds" for name in (*others, small)),
        *(f"Uncalled bet (100) returned to {big}", f"{big} collected 200 from pot", notices),
        *("*** SUMMARY ***", "Total pot 200 | Rake 0"),
    ]
    return "\n".join(filter(None, lines))


HANDS = [
    hand(1, {"Big": 1500, "Short": 1500, "Early": 1500, "Hero": 1500}),
    hand(2, {"Short": 400, "Big": 4000, "Hero": 1600}, game="Hold'em"),
    hand(3, {"Short": 300, "Big": 4100, "Hero": 1600}),
    hand(4, {"Hero": 1600, "Big": 4400}),
]
WITH_FINISHES = [
    changed(HANDS[0], ("*** SUMMARY", "Early finished the tournament in 4th place\n*** SUMMARY")),
    *HANDS[1:],
]


def another(texts, number):
    """The same, as another tournament."""
    return [text.replace(NUMBER, number).replace("Hand #9", f"Hand #{number}") for text in texts]
