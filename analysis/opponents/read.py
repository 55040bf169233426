"""What is thought of one opponent, and the reads that a user can set. This does not load Numba."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from analysis.errors import StandpatError
from analysis.plurals import counted

# A read from fewer of the opponent's own hands may excuse the hero's fault, but gives no tip.
FIRM_HANDS = 100


class SetRead(NamedTuple):
    # Two reads on one subject contradict each other.
    subject: str
    # The values that replace the fitted ones, keyed by the name of a `Tendency`.
    style: Mapping[str, float]


SET_READS = {
    "never-snows": SetRead("snows", {"SNOWS": -1}),
    "snows-often": SetRead("snows", {"SNOWS": 0.5}),
    "never-bluffs": SetRead("bluffs", {"BLUFFS": -1}),
    "bluffs-often": SetRead("bluffs", {"BLUFFS": 0.5}),
    "calls-down": SetRead("calls", {"CHASES": 1, "PAYS_OFF": 1}),
    "folds-too-much": SetRead("calls", {"CHASES": -0.6, "PAYS_OFF": -0.6}),
    "plays-most-hands": SetRead("entry", {"ENTERS": 1}),
    "plays-few-hands": SetRead("entry", {"ENTERS": -0.5}),
}


class Read(NamedTuple):
    # These two are copied from a `Fit`. An empty style stands for the baseline.
    style: tuple[float, ...] = ()
    doubt: float = 0.0
    # The number of hands fitted to, and whether they are this opponent's own or all opponents'.
    hands: int = 0
    is_own: bool = False
    # These are keys of SET_READS.
    set_reads: tuple[str, ...] = ()

    @property
    def is_firm(self) -> bool:
        return bool(self.set_reads) or (self.is_own and self.hands >= FIRM_HANDS)


class Share(NamedTuple):
    """The share of their opportunities at which an opponent shows a habit, with a 95% interval."""

    share: float
    low: float
    high: float
    # The number of opportunities is an estimate too, since the opponent's cards are mostly hidden.
    chances: float


class Fit(NamedTuple):
    # One value per tendency, or empty if neither the player nor the table differs from the
    # baseline.
    style: tuple[float, ...]
    # The read's uncertainty, as a share of its size.
    doubt: float
    # The share of each habit that the player had opportunities to show.
    shares: dict[str, Share]


def set_reads_from(typed: Iterable[str]) -> tuple[str, ...]:
    """
    >>> set_reads_from(["Snows often", "calls_down"])
    ('calls-down', 'snows-often')
    """
    by_subject: dict[str, str] = {}
    for text in typed:
        name = "-".join(text.lower().replace("_", " ").replace("-", " ").split())
        if name not in SET_READS:
            raise StandpatError(f"'{text}' is no read. Choose among: {', '.join(SET_READS)}.")
        earlier = by_subject.setdefault(SET_READS[name].subject, name)
        if earlier != name:
            raise StandpatError(f"{earlier} and {name} contradict each other. Choose one of them.")
    return tuple(sorted(by_subject.values()))


def latest_reads(names: Iterable[str]) -> tuple[str, ...]:
    """Returns the reads, keeping the later of any two that contradict each other.

    >>> latest_reads(["snows-often", "calls-down", "never-snows"])
    ('calls-down', 'never-snows')
    """
    return tuple(sorted({SET_READS[name].subject: name for name in names}.values()))


def rests_on(reads: Collection[Read]) -> str | None:
    """Describes the evidence behind the reads on a pot's opponents, or returns None.

    >>> rests_on([Read(hands=33, is_own=True), Read(hands=110, is_own=True)])
    '33 to 110 hands of each opponent'
    """
    if named := sorted({name for read in reads for name in read.set_reads}):
        return f"the read that was set ({', '.join(named).replace('-', ' ')})"
    own = sorted(read.hands for read in reads if read.is_own)
    if not own:
        hands = max((read.hands for read in reads), default=0)
        return f"{counted(hands, 'hand')} of your opponents as a group" if hands else None
    hands_of = (f"{own[0]:,} to " if own[0] < own[-1] else "") + counted(own[-1], "hand")
    if len(own) < len(reads):
        return f"{hands_of} of {len(own)} of these {len(reads)} opponents"
    return f"{hands_of} of {'each' if len(own) > 1 else 'this'} opponent"
