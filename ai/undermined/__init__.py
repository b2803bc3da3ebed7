"""How the bots judge Undermined! Pairadice City."""

from ai.undermined.evaluator import UnderminedEvaluator

EVALUATOR = UnderminedEvaluator()
