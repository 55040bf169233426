"""The settings of a training run."""

from dataclasses import dataclass, replace

# This is approximate, and includes the decisions of the forks that explore.
DECISIONS_A_HAND = 20


@dataclass(frozen=True, kw_only=True)
class Recipe:
    # Whether to train for pot-limit and no-limit.
    has_sizes: bool = False
    # Whether to train for the final table of a tournament.
    has_prizes: bool = False
    # Decisions of self-play in all, and the seed of every deal and of the first weights.
    decisions: int = 400_000_000
    seed: int = 0
    # The last `members_part` of the run is split among the committee's members, which each train
    # separately from the same networks.
    members: int = 2
    members_part: float = 0.25
    # The point in the schedules below at which the run begins, from 0 to 1.
    begins: float = 0.0

    # The most hands that the errors are measured on.
    most_checked: int = 450

    value_width: int = 256
    policy_width: int = 192
    hidden_layers: int = 3

    # The number of tables that are played at once, and of decisions in one step of learning.
    tables: int = 2560
    batch: int = 4096
    # The share of tables that begin at a later draw of an earlier hand, with fresh cards to come.
    # Big pots are chosen most, since their last rounds are rare and cost the most.
    restarts: float = 0.35
    # The share of the others at which one seat is dealt a rare hand: a very strong one, or three or
    # four of a kind, which block. Only that seat learns from it.
    rare_deals: float = 0.12
    # The shares of tables with weak players whose styles are hidden, and whose styles are known.
    hidden_styles: float = 0.2
    known_styles: float = 0.25
    # The weight of a decision made among weak players whose styles are hidden.
    hidden_weight: float = 0.2

    # How often a baseline player explores, by round, and the share of those explorations that
    # opponents learn to expect as real deviations. With more, they learn that a rare raise is
    # mostly a bluff.
    exploration: tuple[float, ...] = (0.05, 0.1, 0.2, 0.5)
    slips: float = 0.004
    # How often that exploration, at a draw, is with a hold other than the best of its size.
    odd_holds: float = 0.25
    # In big-bet games, a hand that would bet a non-standard size tries it this often.
    odd_sizes: float = 0.4
    # The lambda of the returns.
    trace: float = 0.8
    # The share of decisions before the first draw that are learned from. They are many, and easy.
    first_round_share: float = 0.4
    # A rare kind of decision counts more, by the root of its rarity, up to this many times.
    most_boost: float = 5.0

    # The soft best reply's share in the policy's target, and its temperature, at first and at last.
    # A larger last step keeps bluffs and calls going round in circles.
    step: tuple[float, float] = (0.4, 0.008)
    temperature: tuple[float, float] = (0.015, 0.007)
    # Relative to the values' loss, these weight the loss on the equity and the chances, and the
    # loss on each WOULD_WIN output.
    extras_weight: float = 0.1
    would_win_weight: float = 0.04
    # The learning rates of the value and the policy network, the factor on them for biases, and the
    # factor that they all decay to.
    rates: tuple[float, float] = (1.6e-3, 1e-3)
    bias_rate: float = 0.3
    last_rate: float = 0.02
    # How far the playing networks move toward the learning ones after a deal, at first and at last.
    follow: tuple[float, float] = (0.25, 0.07)

    def for_one_draw(self) -> "Recipe":
        """Returns a smaller recipe, since single-draw hands are short and simpler."""
        return replace(
            self,
            value_width=160,
            policy_width=96,
            tables=4096,
            exploration=(0.12, 0.4, 0, 0),
            first_round_share=0.6,
        )

    def for_a_board(self) -> "Recipe":
        """Returns a recipe with smaller networks, as the inputs already give a hand's worth."""
        return replace(
            self,
            value_width=192,
            policy_width=96,
            exploration=(0.08, 0.2, 0.25, 0.4),
            most_checked=130,
        )

    def going_on(self) -> "Recipe":
        """Returns a recipe that continues trained networks, each member from its own weights."""
        return replace(self, begins=0.45, members_part=1.0)

    def from_chips(self) -> "Recipe":
        """Returns a recipe that teaches prizes to networks that are trained for chips."""
        return replace(self, begins=0.15)

    @property
    def hands_to_check(self) -> int:
        """The number of hands that the errors are measured on."""
        return min(
            max(self.decisions // (100_000 if self.has_sizes else 300_000), 30), self.most_checked
        )

    @property
    def hands_to_survey(self) -> int:
        return min(max(self.decisions // 300, 500), 300_000)

    def step_at(self, progress: float) -> float:
        return _falling(*self.step, progress)

    def follow_at(self, progress: float) -> float:
        return _falling(*self.follow, progress)

    def temperature_at(self, progress: float) -> float:
        first, last = self.temperature
        return float(first * (last / first) ** min(progress / 0.7, 1))

    def rate_at(self, progress: float) -> float:
        """Returns the learning rate as a share of the initial one."""
        return 1 - progress * (1 - self.last_rate)


def _falling(first: float, last: float, progress: float) -> float:
    """Interpolates from `first` to `last` like 1/n, the weight of the newest term in a mean."""
    return 1 / (1 / first + progress * (1 / last - 1 / first))
