"""An opponent's tendencies in plain words, and what to do about them."""

from typing import NamedTuple

from analysis.opponents.read import Share
from analysis.plurals import counted
from analysis.poker.games import GAMES
from analysis.results.leaks import FieldSummary
from analysis.results.opponents import Opponent

METHOD = (
    "Each share is of the times that the baseline would have played otherwise with their cards. "
    "Those are mostly hidden, so it is an estimate, with its 95% interval in brackets. A habit is "
    "named only if the whole interval shows it."
)
_ALMOST_NEVER = 0.15


class _Habit(NamedTuple):
    name: str
    # This has a placeholder for the share.
    does: str
    advice: str
    # The share from which it is worth playing against.
    notable: float


# The keys are those of `engine.habits.HABITS`.
_HABITS = {
    "loose-entry": _Habit(
        "loose", "plays {} of the hands that the baseline folds",
        "Raise their limps and bet your better draws: they start behind.", 0.1,
    ),
    "tight-entry": _Habit(
        "tight", "folds {} of the hands that the baseline plays",
        "Raise their blinds more, and fold your marginal hands when they enter.", 0.2,
    ),
    "limping": _Habit(
        "limps", "only calls with {} of the hands that the baseline raises",
        "Their call can be a good hand, and their raise is a very good one.", 0.3,
    ),
    "light-raises": _Habit(
        "raises light", "raises {} of the hands that the baseline does not",
        "Re-raise them with more hands, and defend your blinds wider.", 0.1,
    ),
    "calling-on": _Habit(
        "chases", "calls on with {} of the one-card draws that the baseline folds",
        "Bet whenever you are ahead, and do not snow.", 0.25,
    ),
    "long-shots": _Habit(
        "chases long shots", "calls on with {} of the longer draws that the baseline folds",
        "Bet whenever you have drawn fewer: they pay to catch up.", 0.25,
    ),
    "early-folds": _Habit(
        "folds long draws", "folds {} of the longer draws that the baseline goes on with",
        "Bet after they draw two or more, whatever you caught.", 0.2,
    ),
    "paying-off": _Habit(
        "pays off", "calls on the end with {} of the missed draws that the baseline folds",
        "Bet thinner for value on the end, and do not bluff.", 0.25,
    ),
    "calling-down": _Habit(
        "calls down", "calls with {} of the made hands that the baseline folds",
        "Bet your good hands to the end, and do not try to move them off a pat hand.", 0.35,
    ),
    "big-folds": _Habit(
        "makes big folds", "folds {} of the strong hands that the baseline goes on with",
        "A raise can move them off a good hand.", 0.1,
    ),
    "giving-up": _Habit(
        "gives up", "folds {} of the other hands that the baseline goes on with after a draw",
        "Bet and bluff more often, and slow down once they stay in.", 0.12,
    ),
    "passivity": _Habit(
        "passive", "misses {} of the baseline's bets with strong hands",
        "Bet your own hands: they will not bet for you.", 0.25,
    ),
    "not-raising": _Habit(
        "seldom raises", "only calls with {} of the strong hands that the baseline raises",
        "Their raise is nearly the best hand, and their call can be a good one.", 0.35,
    ),
    "not-raising-light": _Habit(
        "seldom raises light", "passes up {} of the baseline's raises with weaker hands",
        "Believe their raises, and bet thinner, since you will seldom be bluffed off.", 0.5,
    ),
    "over-raising": _Habit(
        "raises thin", "raises {} of the strong hands that the baseline only calls with",
        "Call their raises with good hands, and re-raise the best.", 0.25,
    ),
    "raising-light": _Habit(
        "raises as a bluff", "raises {} of the weaker hands that the baseline does not",
        "Do not fold a made hand to their raise.", 0.1,
    ),
    "checking-rough": _Habit(
        "checks rough hands", "misses {} of the baseline's bets with rough made hands",
        "Their bet is a good hand or nothing, so your own rough hands beat only a bluff.", 0.35,
    ),
    "fast-play": _Habit(
        "plays fast", "bets {} of the strong hands that the baseline checks",
        "Their check is weak: bet thinner against it.", 0.35,
    ),
    "checking-draws": _Habit(
        "checks draws", "misses {} of the baseline's bets with draws",
        "Their bet is more often a made hand, so let weak draws go.", 0.35,
    ),
    "thin-bets": _Habit(
        "overplays", "bets {} of the rough hands that the baseline does not",
        "Call down lighter, and raise your good hands for value.", 0.15,
    ),
    "bluffing": _Habit(
        "bluffs a lot", "bets {} of the draws and misses that the baseline does not",
        "Call down with anything that beats a bluff, and check strong hands to them.", 0.1,
    ),
    "not-bluffing": _Habit(
        "seldom bluffs", "passes up {} of the baseline's bluffs",
        "Fold hands that beat only a bluff.", 0.5,
    ),
    "snowing": _Habit(
        "snows a lot", "snows with {} of the hands that the baseline draws to",
        "Stay pat on rough hands against their pat, and call them down.", 0.03,
    ),
    "not-snowing": _Habit(
        "seldom snows", "passes up {} of the baseline's snows",
        "Believe their pat: break rough hands, and fold those that beat only a snow.", 0.6,
    ),
    "rough-pats": _Habit(
        "pats rough", "stays pat on {} of the made hands that the baseline breaks",
        "Their pat is often weak: keep fair hands, and draw on with good draws.", 0.25,
    ),
    "breaking": _Habit(
        "breaks too much", "breaks {} of the made hands that the baseline keeps",
        "Their draw is usually smooth, and their pat is strong.", 0.15,
    ),
    "rough-draws": _Habit(
        "draws rough", "takes a card fewer than the baseline in {} of their draws",
        "Their one-card draws often make weak hands, so bet thinner against them.", 0.15,
    ),
    "extra-cards": _Habit(
        "draws too many", "takes a card more than the baseline in {} of their draws",
        "Bet whenever you have drawn fewer.", 0.15,
    ),
}  # fmt: skip
_OF_A_TABLE = (
    "loose-entry", "limping", "calling-on", "paying-off", "passivity", "not-bluffing", "rough-pats",
)  # fmt: skip


class Told(NamedTuple):
    # The name is empty unless the habit is clear.
    name: str
    sentence: str
    advice: str


def tendencies(opponent: Opponent) -> list[Told]:
    """Describes each of the opponent's habits, the clear ones first."""
    told = [
        _told(habit, share)
        for tendency, habit in _HABITS.items()
        if (share := opponent.tendencies.get(tendency))
    ]
    return sorted(told, key=lambda each: not each.name)


def _told(habit: _Habit, share: Share) -> Told:
    """
    >>> _told(_HABITS["not-snowing"], Share(0.95, 0.8, 0.99, 30))[:2]
    ('almost never snows', "Passes up 95% (80 to 99) of the baseline's snows.")
    """
    text = habit.does.format(f"{share.share:.0%} ({100 * share.low:.0f} to {100 * share.high:.0f})")
    sentence = f"{text[0].upper()}{text[1:]}."
    if share.low < habit.notable:
        return Told("", sentence, "")
    all_but_always = share.share >= 1 - _ALMOST_NEVER
    name = habit.name.replace("seldom", "almost never") if all_but_always else habit.name
    return Told(name, sentence, habit.advice)


def in_brief(opponent: Opponent) -> str:
    names = [told.name for told in tendencies(opponent) if told.name]
    names += [f"{name.replace('-', ' ')} (set)" for name in opponent.set_reads]
    if names:
        return ", ".join(names)
    return "no clear habit yet" if opponent.read_hands else "no read"


def as_a_group(field: FieldSummary) -> str:
    who = f"Your opponents at {GAMES[field.game].name} ({field.room}, {field.currency})"
    habits = [
        _HABITS[tendency].does.format(f"{round(share * 20) / 20:.0%}")
        for tendency in _OF_A_TABLE
        if (share := field.tendencies.get(tendency, 0)) >= _HABITS[tendency].notable
    ]
    found = "; ".join(habits) or "shows no clear loose or passive habit"
    return f"{who}, roughly, from {counted(field.hands, 'hand')}: the average one {found}."
