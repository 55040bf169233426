"""The settings of a training run."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Recipe:
    # Decisions of self-play in all, and the seed of every deal and of the first weights.
    decisions: int = 400_000_000
    seed: int = 0
    # The last part of the run is shared out among the committee's members, who each go their own
    # way from the same networks.
    members: int = 2
    members_part: float = 0.2

    value_width: int = 256
    policy_width: int = 128
    hidden_layers: int = 3

    # Tables that are played in step, and decisions in a step of learning.
    tables: int = 4096
    batch: int = 4096
    # The share of tables that begin at a later draw of an earlier hand, with fresh cards to come.
    # Big pots are chosen most, since their last rounds are rare and cost the most.
    restarts: float = 0.25
    # The shares of tables with weak players whose styles are hidden, and whose styles are known.
    hidden_styles: float = 0.25
    known_styles: float = 0.3
    # What a decision counts for among weak players whose styles it does not know.
    hidden_weight: float = 0.3

    # How often a sound player explores, and what the rest of the hand then counts for to others.
    exploration: float = 0.06
    slip_weight: float = 0.1
    # How often that exploration, at a draw, is with a hold other than the best of its size.
    odd_holds: float = 0.25
    # The lambda of the returns.
    trace: float = 0.8
    # The share of decisions before the first draw that are learned from. They are many, and easy.
    first_round_share: float = 0.5

    # The soft best reply's share in the policy's target, and its temperature, at first and at last.
    step: tuple[float, float] = (0.4, 0.025)
    temperature: tuple[float, float] = (0.015, 0.007)
    # The weights of the policy's loss, and of the equity's and showdown's, beside the values'.
    policy_weight: float = 2.0
    extras_weight: float = 0.1
    # Muon's rate for the hidden layers, and Adam's for the rest. Both fall to a share of that.
    muon_rate: float = 2e-3
    adam_rate: float = 6e-4
    last_rate: float = 0.03
    # How far the playing networks move toward the learning ones after each deal.
    follow: float = 0.1

    @property
    def hands_to_check(self) -> int:
        """For measuring the errors, which then takes about a tenth of the run's time."""
        return max(self.decisions // 1_000_000, 10)

    def step_at(self, progress: float) -> float:
        first, last = self.step
        return 1 / (1 / first + progress * (1 / last - 1 / first))

    def temperature_at(self, progress: float) -> float:
        first, last = self.temperature
        return float(first * (last / first) ** min(progress / 0.7, 1))

    def rate_at(self, progress: float) -> float:
        """As a share of the first."""
        return 1 - progress * (1 - self.last_rate)
