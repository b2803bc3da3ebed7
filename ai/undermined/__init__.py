"""How the bots evaluate Undermined! Pairadice City."""

from ai.undermined.evaluator import UnderminedEvaluator

EVALUATOR = UnderminedEvaluator()
