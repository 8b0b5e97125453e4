"""The names under which a chain knows the facts, tables and figures of the analyses.

A step is a turn, the first target reached is the outcome, and a reward is a count.
"""

from chancework.facts.terms import Synonym, Terms

_FACTS = {
    "finish_chance": ("reach_chance", "Probability of reaching a target"),
    "expected_turns": ("expected_steps", "Mean number of steps to a target"),
    "variance_turns": ("variance_steps", "Variance of the steps to a target"),
    "deviation_turns": ("deviation_steps", "Standard deviation of the steps to a target"),
    "finish_on_turn": ("reach_on_step/N", "Probability of arrival on step {N}"),
    "finish_by_turn": ("reach_by_step/N", "Probability of arrival by step {N}"),
    "fewest_turns": ("fewest_steps", "Fewest steps to a target"),
    "median_turns": ("median_steps", "Median number of steps to a target"),
    "percentile_turns": ("percentile_steps/P", "Steps to reach a target with probability {P}%"),
    "mode_turns": ("mode_steps", "Most likely number of steps to a target"),
    "finish_chance_from": (
        "reach_chance_from/S",
        "Probability of reaching a target from state {S}",
    ),
    "expected_turns_from": (
        "expected_steps_from/S",
        "Mean number of steps to a target from state {S}",
    ),
    "outcome_chance": ("first_target/S", "Probability that {S} is the first target reached"),
    "expected_turns_given": (
        "expected_steps_given/S",
        "Mean number of steps, if {S} is the first target",
    ),
    "outcome_chance_from": (
        "first_target_from/FROM/TO",
        "Probability that {TO} is the first target from {FROM}",
    ),
    "visits_from": ("visits/FROM/TO", "Mean number of visits to {TO} from {FROM}"),
    "expected_count": ("expected_reward/NAME", "Mean total reward “{NAME}”"),
    "count_per_turn": ("reward_per_step/NAME", "Long-run reward “{NAME}” per step"),
}
TERMS = Terms(
    turn="step",
    facts={name: Synonym(*synonym) for name, synonym in _FACTS.items()},
    tables={
        "finish": "first-passage",
        "outcomes": "endings",
        "counts": "rewards",
        "states": "hitting",
    },
    figures={"finish": "length"},
)
