"""A part of the value network's input, with one byte for each feature.

The weights depend on the order and meaning of every feature. After a change, raise the game's
`VERSION` of the features, and train anew.
"""

from mypy_extensions import mypyc_attr


@mypyc_attr(acyclic=True)
class FeatureVector:
    def __init__(self) -> None:
        self._numbers: list[int] = []

    def put(self, number: int) -> None:
        self._numbers.append(0 if number < 0 else 255 if number > 255 else number)

    def put_all(self, numbers: list[int]) -> None:
        for number in numbers:
            self.put(number)

    def quarters(self, amount: float) -> None:
        self.put(int(4 * amount + 0.5))

    def one_of(self, which: int, many: int) -> None:
        for each in range(many):
            self._numbers.append(int(each == which))

    def done(self) -> bytes:
        return bytes(self._numbers)
