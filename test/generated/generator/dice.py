"""Random choices that are the same on every version of Python, which promises that of random() alone."""

import random


class Dice:
    def __init__(self, seed):
        self.random = random.Random(seed).random

    def below(self, limit):
        return int(self.random() * limit)

    def between(self, low, high):
        return low + self.below(high - low + 1)

    def chance(self, probability):
        return self.random() < probability

    def pick(self, choices):
        return choices[self.below(len(choices))]

    def one_of(self, *choices):
        return self.pick(choices)

    def weighted(self, weights):
        return self.pick([choice for choice, weight in weights.items() for _ in range(weight)])
