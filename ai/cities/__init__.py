"""How the bots judge Underwater Cities."""

from ai.cities.evaluator import CitiesEvaluator

EVALUATOR = CitiesEvaluator()
