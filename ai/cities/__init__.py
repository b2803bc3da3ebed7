"""How the bots evaluate Underwater Cities."""

from ai.cities.evaluator import CitiesEvaluator

EVALUATOR = CitiesEvaluator()
