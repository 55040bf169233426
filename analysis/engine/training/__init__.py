"""Learn a game's networks by self-play, and measure their errors.

Thousands of tables are played in step. Each value moves toward its Expected SARSA(lambda) return
(Sutton and Barto, chapter 12), and the policy a small step toward the soft best reply to those
values, which is fictitious play. Only `learning` and `soap` import PyTorch.
"""
