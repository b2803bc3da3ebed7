"""How far a measured mean may be from the true one."""

import math
import statistics
from collections.abc import Sequence
from typing import Final

Z_95: Final = statistics.NormalDist().inv_cdf(0.975)


def margin(values: Sequence[float]) -> float:
    """Half of the 95% interval of their mean. It takes two values or more."""
    return Z_95 * statistics.stdev(values) / math.sqrt(len(values))


def spell_share(shares: Sequence[float]) -> str:
    return f"{statistics.fmean(shares):.1%} ± {margin(shares):.1%}"
