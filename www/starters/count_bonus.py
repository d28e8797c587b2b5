# A count bonus: a move pays extra while it is seldom tried.
CELL, BONUS, RATE, DISCOUNT = 1, 1, 0.9, 0.9
UNTRIED = BONUS / (1 - DISCOUNT)  # A bonus at every step.


class Agent:
    def __init__(self, context):
        self.table, self.moves = {}, list(range(context.actions))
        if not self.moves:  # The actions are continuous.
            self.moves = [context.random_action() for _ in range(9)]

    def row(self, state):  # Each move's worth and tries in this cell.
        cell, n = tuple(x // CELL for x in state), len(self.moves)
        return self.table.setdefault(cell, ([UNTRIED] * n, [0] * n))

    def value(self, state, step=0):
        return max(self.row(state)[0])

    def act(self, state, step):
        self.q, self.tries = self.row(state)
        self.move = self.q.index(max(self.q))
        return self.moves[self.move]

    def observe(self, e):
        self.tries[self.move] += 1
        bonus = BONUS / self.tries[self.move] ** 0.5
        future = 0 if e.terminated else DISCOUNT * self.value(e.next)
        target = e.reward + bonus + future
        self.q[self.move] += RATE * (target - self.q[self.move])
