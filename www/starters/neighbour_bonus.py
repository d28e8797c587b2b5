# A state shares the counts of its nearest neighbour, by the metric.
RADIUS, BONUS, RATE, DISCOUNT = 0.9, 1, 0.9, 0.9
UNTRIED = BONUS / (1 - DISCOUNT)  # A bonus at every step.


class Agent:
    def __init__(self, context):
        self.context, self.rows = context, {}
        self.moves = range(context.actions) or [context.random_action() for _ in range(9)]

    def nearest(self, state):  # Or the state itself, if none is near.
        gaps = self.context.distances(state, list(self.rows))
        gap, other = min(zip(gaps, self.rows, strict=True), default=(0, state))
        return other if gap <= RADIUS else state

    def value(self, state, step=0):
        return max(self.rows.get(self.nearest(state), [[UNTRIED]])[0])

    def act(self, state, step):
        n, near = len(self.moves), self.nearest(state)
        self.q, self.tries = self.rows.setdefault(near, ([UNTRIED] * n, [0] * n))
        self.move = self.q.index(max(self.q))
        return self.moves[self.move]

    def observe(self, e):
        self.tries[self.move] += 1
        bonus = BONUS / self.tries[self.move] ** 0.5
        future = 0 if e.terminated else DISCOUNT * self.value(e.next)
        self.q[self.move] += RATE * (e.reward + bonus + future - self.q[self.move])
