# UCB1, as a user would write it. The page and the wheel must both give the built-in agent's digest with this file.
import math


class Agent:
    def __init__(self, context):
        self.pulls = [0] * context.actions
        self.paid = [0.0] * context.actions

    def act(self, state, step):
        if 0 in self.pulls:
            return self.pulls.index(0)
        log = math.log(sum(self.pulls))
        bounds = [paid / n + math.sqrt(2 * log / n) for paid, n in zip(self.paid, self.pulls, strict=True)]
        return bounds.index(max(bounds))

    def observe(self, experience):
        self.pulls[experience.action] += 1
        self.paid[experience.action] += experience.reward
