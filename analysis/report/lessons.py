"""A lesson in a player's words: the habit, its evidence and its cost."""

from analysis.plurals import counted
from analysis.poker.games import GAMES, Game
from analysis.poker.rankings import PLURALS
from analysis.report import wording
from analysis.results.habits import AGAINST_DRAWS, AGAINST_PAT, HANDS, Habit, read_habit
from analysis.results.lessons import Lesson, MendedHabit, Plan
from analysis.review.leaks import LEAKS
from analysis.review.situation import Holding, has_one_low, rough_from

DRAWING_LEAKS = ("over-drawing", "under-drawing", "wrong-hold")
_ENTRY_LEAKS = ("loose-entry", "tight-entry", "limping")
# Each leak has a sentence for the habit, and a verb for what the player did.
_WORDS_BY_LEAK = {
    "chasing": ("You chase with {hands}", "called"),
    "over-drawing": ("You draw a card too many with {hands}", "drew more"),
    "under-drawing": ("You keep a card too many with {hands}", "drew fewer"),
    "wrong-hold": ("You keep the wrong cards with {hands}", "kept the wrong ones"),
    "loose-entry": ("You play too many {hands}", "played"),
    "tight-entry": ("You fold too many {hands}", "folded"),
    "limping": ("You only call with {hands} that are worth a raise", "did not raise"),
    "paying-off": ("You pay off with {hands}", "called"),
    "over-folding": ("You give up too easily with {hands}", "folded"),
    "missed-value": ("You miss bets and raises with {hands}", "held back"),
    "over-betting": ("You overplay {hands}", "bet or raised"),
    "bet-sizing": ("You bet the wrong size with {hands}", "chose a costly size"),
}
_WITH_A_MADE_HAND = {
    "over-drawing": ("You undervalue {hands}, and break them", "broke the hand"),
    "under-drawing": ("You keep {hands} that should be broken", "kept the hand"),
}
_OPEN_LIMPING = "You open-limp {hands} that are worth a raise", "limped"
_POSITIONS = {
    "early": "from the early seats",
    "late": "from the cutoff and the button",
    "blinds": "from the blinds",
}
_AGAINST = {AGAINST_PAT: "against a pat hand", AGAINST_DRAWS: "against players who drew"}
_PLAIN_HANDS = {
    "made": "made hands",
    "one-card": "one-card draws",
    "two-or-more": "draws of two cards or more",
    "draws": "draws",
    Holding.STRONG: "made hands",
    Holding.ROUGH: "rough made hands",
    Holding.ONE_CARD: "one-card draws",
    Holding.ROUGH_DRAW: "rough one-card draws",
    Holding.TWO_CARDS: "two-card draws",
    Holding.LONG_DRAW: "draws of three cards or more",
    Holding.BUSTED: "hands that missed",
}


def kinds_of_hand(game: Game) -> dict[str, str]:
    """Returns the game's name for each kind of hand, by the keys of `HANDS`."""
    if game.deal.board:
        return _PLAIN_HANDS | {
            Holding.STRONG: "hands made both ways",
            Holding.ROUGH: "hands made one way",
            Holding.BUSTED: "hands made neither way",
        }
    if len(game.ways_to_win) > 1:
        return _PLAIN_HANDS
    if not has_one_low(game):
        return _PLAIN_HANDS | {Holding.STRONG: "two pair or better", Holding.ROUGH: "single pairs"}
    made, draw = rough_from(game, made=True), rough_from(game, made=False)
    if game.ranking.suits_must_differ:
        return _PLAIN_HANDS | {
            "made": "made badugis",
            "one-card": "three-card hands",
            Holding.STRONG: f"badugis of {wording.rank_name(made - 1)} or better",
            Holding.ROUGH: f"{wording.rank_name(made)}-to-king badugis",
            Holding.ONE_CARD: f"three-card {PLURALS[draw - 1]} or better",
            Holding.ROUGH_DRAW: f"three-card {PLURALS[draw]} or worse",
            Holding.BUSTED: "hands that are no badugi",
        }
    return _PLAIN_HANDS | {
        Holding.STRONG: f"made {PLURALS[made - 1]} or better",
        Holding.ROUGH: f"made {PLURALS[made]} or worse",
        Holding.ONE_CARD: f"one-card draws to {wording.a_rank(draw - 1)} or better",
        Holding.ROUGH_DRAW: f"one-card draws to {wording.a_rank(draw)} or worse",
    }


def hands_of(habit: Habit) -> str:
    return kinds_of_hand(GAMES[habit.game]).get(habit.hands or "", "hands")


def spot_of(habit: Habit) -> list[str]:
    """Returns the phrases that say in which spots the habit shows."""
    kind, when = "draw" if habit.leak in DRAWING_LEAKS else "bet", None
    if habit.street is not None and habit.leak not in _ENTRY_LEAKS:
        when = wording.moment(habit.game, habit.street, kind)
    faced, position = wording.FACED.get(habit.faced or ""), _POSITIONS.get(habit.position or "")
    return [*filter(None, [when, faced, position, _AGAINST.get(habit.against or "")])]


def _told(habit: Habit) -> tuple[str, str]:
    if habit.is_open_limping:
        return _OPEN_LIMPING
    is_made = habit.hands and {*HANDS[habit.hands]} <= {*HANDS["made"]}
    # In a high game, one or two pair counts as made but still draws, so it is not broken.
    if is_made and GAMES[habit.game].only_lows and habit.leak in _WITH_A_MADE_HAND:
        return _WITH_A_MADE_HAND[habit.leak]
    return _WORDS_BY_LEAK[habit.leak]


def title_of(habit: Habit) -> str:
    """
    >>> title_of(Habit("badugi", "over-drawing", "rough"))
    'You undervalue ten-to-king badugis, and break them.'
    >>> title_of(Habit("27td", "chasing", "two-card", "round-2", "bet"))
    'You chase with two-card draws after the second draw, facing a bet.'
    """
    told = _told(habit)
    where = spot_of(habit._replace(faced=None) if told == _OPEN_LIMPING else habit)
    said = told[0] if habit.hands else told[0].removesuffix(" with {hands}")
    said = said.replace("overplay {hands}", "bet and raise too much") if not habit.hands else said
    return " ".join(filter(None, [said.format(hands=hands_of(habit)), ", ".join(where)])) + "."


def evidence(lesson: Lesson) -> str:
    share = f"{lesson.baseline_share:.0%}"
    if lesson.baseline_share < 0.005:
        share = share.replace("0%", "under 1%")
    return (
        f"You {_told(read_habit(lesson.id))[1]} in {lesson.count:,} of "
        f"{counted(lesson.opportunities, 'clear spot')}. The baseline does in {share} of them."
    )


def cost(lesson: Lesson) -> str:
    if lesson.cost_per_100 < 0 and read_habit(lesson.id).is_open_limping:
        return (
            "It costs nothing while your opponents take a limp for a weak hand, as the model's do. "
            "What it costs once they notice is not priced."
        )
    if lesson.cost_per_100 <= max(lesson.cost_error, 0.05):
        return "The habit is certain, but these hands cannot yet put a price on it."
    return f"It costs about {wording.figure(lesson.cost_per_100)} {lesson.unit} per 100 hands."


def subject(lesson: Lesson) -> str:
    return f"{GAMES[lesson.game].name}: {LEAKS[lesson.leak].name.lower()}"


def mended(habit: MendedHabit, zone: str) -> str:
    game, day = GAMES[read_habit(habit.id).game], wording.day(habit.last_seen, zone)
    return f"Mended since {day}, in {game.name}: “{habit.title.removesuffix('.')}”."


def nothing_to_learn(plan: Plan) -> str:
    if not plan.hands:
        return "No priced hand matches, so there is nothing to plan from."
    other = " else" if plan.mended else ""
    return f"Nothing{other} in your latest {counted(plan.hands, 'hand')} is a habit to work on."
