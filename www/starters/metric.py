# With no agent in the code, a built-in one uses this metric.
# Choose it under Agent, and then press Run my agent.
def metric(a, b):
    return max(abs(x - y) for x, y in zip(a, b, strict=True))
