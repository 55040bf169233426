import pytest

from ingest.export.masking import without_names, without_numbers

SEATS = {
    **{"Loose": "Small blind", "tight": "Button", "Optimistic": "Hijack", "Fold": "Cutoff"},
    **{"Button": "an opponent"},
    **{"river rat": "Big blind", "2347": "Early", "As": "Seat 7", "Will": "another student"},
}


@pytest.mark.parametrize(
    "text",
    [
        "You are too loose.",
        "You are too Loose",
        "Too tight, and too optimistic.",
        "Loose calls cost you most. Fold here, then fold again.",
        "Against tight players you will bluff less.",
        "Raise on the Button.",
        "Keep 2347 and throw the As.",
    ],
)
def test_an_ordinary_word_stays_though_it_is_someones_name(text):
    assert without_names(text, SEATS) == text


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Loose never folds.", "Small blind never folds."),
        ("Loose raises a lot.", "Small blind raises a lot."),
        ("Loose calls too much.", "Small blind calls too much."),
        ("Bet when Loose checks.", "Bet when Small blind checks."),
        ("Be loose against tight.", "Be loose against Button."),
        (
            "tight's range is small, and tight never bluffs",
            "Button's range is small, and Button never bluffs",
        ),
        ("Beware the river rat, and optimistic.", "Beware the Big blind, and Hijack."),
        ("Will has this leak. You will too.", "another student has this leak. You will too."),
    ],
)
def test_a_name_is_masked_where_the_sentence_uses_it_as_one(text, masked):
    assert without_names(text, SEATS) == masked


STORED = ["1", "1500", "4821", "7f3a9c01", "900000000101"]


@pytest.mark.parametrize(
    "text",
    [
        "You had 150000 chips, and he had 2500000.",
        "He raises to 1500 with $4821 behind, in a pot of 1500.",
        "1500 chips at 750/1500, or 1,500,000",
        "75432 is the #1 hand. Draw 1.",
    ],
)
def test_amounts_and_ranks_are_not_hands_numbers(text):
    assert without_numbers(text, STORED) == text


@pytest.mark.parametrize(
    "number", ["4821", "#4821", "# 5555", "7F3A9C01", "900000000101", "123456789012"]
)
def test_a_hands_number_is_masked(number):
    assert (
        without_numbers(f"See {number}, and hand 1.", STORED) == "See [number], and hand [number]."
    )
