"""What a measure of uses knows of one term."""

from dataclasses import dataclass

from semchange_core.arrays import Floats
from semchange_core.change.analysis import Analysis
from semchange_core.change.ranking import Ranking
from semchange_core.change.scoring import Sampler


@dataclass(frozen=True)
class Measured:
    analysis: Analysis
    ranking: Ranking | None  # made from `analysis`; None where the term was tested alone
    sampler: Sampler
    space: Floats  # the context measure's, by which company is named under any measure
