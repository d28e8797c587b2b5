// With no agent in the code, a built-in one uses this metric.
// Choose it under Agent, and then press Run my agent.
function metric(a, b) {
  const gaps = a.map((x, axis) => Math.abs(x - b[axis]));
  return Math.max(...gaps);
}
