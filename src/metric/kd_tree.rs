//! Finding nearest neighbours where states are dense in some places and sparse in others.

use super::PairMetric;
use super::boxes::Boxes;
use crate::geometry::Norm;
use crate::space::{Space, State};
use crate::support::memory;

/// A leaf with more points than this is split.
const LEAF_SIZE: usize = 16;
/// Added to a ball's radius, against rounding.
const MARGIN: f64 = 1e-4;

enum Node {
    /// The points' numbers, and their coordinates one after another.
    Leaf(Vec<u32>, Vec<f64>),
    /// Its two children are at `first` and the place after.
    Split { axis: usize, at: f64, first: usize },
}

/// A k-d tree that halves each cell's widest side, so its depth does not depend on the order of the points. It relies on
/// the shape of the metric's balls alone, and not on the triangle inequality.
///
/// A *span* is a distance in coordinates: see [`Self::span`]. A point may have several spans of its own, in columns.
///
/// A metric between vectors has no such shape. Then a point's coordinates are followed by its vector, spans are
/// distances between vectors, and a node is passed over if the box round its vectors is too far.
pub struct KdTree {
    boxes: Option<Boxes>,
    nodes: Vec<Node>,
    /// By node and column: no point below the node has a wider span.
    widest_spans: Vec<f64>,
    columns: usize,
    extent: Vec<f64>,
    wraps: bool,
    norm: Norm,
    points: usize,
}

impl KdTree {
    pub fn new(metric: &PairMetric, columns: usize) -> Self {
        let space = metric.space();
        let extent =
            if space.wide.is_some() { vec![1.0; space.dimension] } else { Self::coordinates(space, space.extent) };
        let mut boxes = metric.vectors().map(Boxes::new);
        boxes.iter_mut().for_each(Boxes::push);
        Self {
            boxes,
            nodes: vec![Node::Leaf(Vec::new(), Vec::new())],
            widest_spans: vec![0.0; columns],
            columns,
            extent,
            wraps: space.wraps,
            norm: metric.ball(1.0).norm,
            points: 0,
        }
    }

    /// What the tree keeps of a state.
    pub fn point(metric: &PairMetric, state: State) -> Vec<f64> {
        let mut point = Self::coordinates(metric.space(), state);
        if let Some((_, length)) = metric.vectors() {
            match metric.vector(state) {
                Some(vector) => point.extend_from_slice(&vector),
                None => point.resize(point.len() + length, f64::NAN),
            }
        }
        point
    }

    /// In the units of the metric's balls.
    fn coordinates(space: &Space, state: State) -> Vec<f64> {
        match space.wide {
            Some(_) => space.shares_of(&space.coordinates(state)),
            None => state.0[..space.dimension].to_vec(),
        }
    }

    /// Every state that is nearer than `distance` lies within this span. It is infinite if the metric does not say.
    pub fn span(metric: &PairMetric, distance: f64) -> f64 {
        match metric.vectors() {
            _ if distance <= 0.0 => 0.0,
            Some(_) => distance / metric.scale() + MARGIN,
            None => metric.ball(distance).radius + MARGIN,
        }
    }

    pub fn bytes(&self) -> u64 {
        let length = self.boxes.as_ref().map_or(0, |boxes| boxes.length as u64);
        let points = memory::short_lists(self.nodes.len(), self.points, 4 + 8 * (self.extent.len() as u64 + length));
        memory::list(self.nodes.len(), 48 + 8 * self.columns as u64 + 16 * length) + points
    }

    pub fn insert(&mut self, number: u32, point: &[f64], spans: &[f64]) {
        let mut cell: Vec<_> = self.extent.iter().map(|&high| [0.0, high]).collect();
        let mut node = 0;
        self.points += 1;
        loop {
            for (widest, &span) in self.widest_spans[node * self.columns..].iter_mut().zip(spans) {
                *widest = widest.max(span);
            }
            self.boxes.iter_mut().for_each(|boxes| boxes.widen(node, &point[cell.len()..]));
            match &mut self.nodes[node] {
                &mut Node::Split { axis, at, first } => {
                    let side = usize::from(point[axis] >= at);
                    cell[axis][1 - side] = at;
                    node = first + side;
                }
                Node::Leaf(numbers, coordinates) => {
                    numbers.push(number);
                    coordinates.extend(point);
                    if numbers.len() > LEAF_SIZE {
                        self.split(node, &cell);
                    }
                    return;
                }
            }
        }
    }

    fn split(&mut self, node: usize, cell: &[[f64; 2]]) {
        let width = |axis: &usize| cell[*axis][1] - cell[*axis][0];
        let axis = (0..cell.len()).max_by(|a, b| width(a).total_cmp(&width(b))).expect("a state has an axis");
        let at = f64::midpoint(cell[axis][0], cell[axis][1]);
        let split = Node::Split { axis, at, first: self.nodes.len() };
        let Node::Leaf(numbers, coordinates) = std::mem::replace(&mut self.nodes[node], split) else { return };
        for is_above in [false, true] {
            let points = numbers.iter().zip(coordinates.chunks(coordinates.len() / numbers.len()));
            let (numbers, points): (_, Vec<_>) = points.filter(|(_, point)| (point[axis] >= at) == is_above).unzip();
            if let Some(boxes) = &mut self.boxes {
                boxes.push();
                points.iter().for_each(|point| boxes.widen(self.nodes.len(), &point[cell.len()..]));
            }
            self.nodes.push(Node::Leaf(numbers, points.concat()));
            self.widest_spans.extend_from_within(node * self.columns..(node + 1) * self.columns);
        }
    }

    /// Visits the points within `span` of the centre, roughly the nearest first. Each visit returns the span that is
    /// still of interest.
    pub fn narrowing(&self, centre: &[f64], mut span: f64, visit: &mut impl FnMut(u32) -> f64) {
        self.narrow_below(0, centre, &mut span, visit);
    }

    fn narrow_below(&self, node: usize, centre: &[f64], span: &mut f64, visit: &mut impl FnMut(u32) -> f64) {
        match &self.nodes[node] {
            &Node::Split { axis, at, first } => {
                let side = usize::from(centre[axis] >= at);
                self.narrow_below(first + side, centre, span, visit);
                if self.gap_beyond(first + 1 - side, axis, at, centre) < *span {
                    self.narrow_below(first + 1 - side, centre, span, visit);
                }
            }
            Node::Leaf(numbers, coordinates) => {
                for (&number, point) in numbers.iter().zip(coordinates.chunks_exact(centre.len())) {
                    if self.gap(centre, point) < *span {
                        *span = visit(number);
                    }
                }
            }
        }
    }

    /// Visits every point whose span in this column reaches the centre, and some others. A visit is given the point's
    /// gap from the centre, and returns its span, which may have shrunk.
    pub fn reaching(&mut self, centre: &[f64], column: usize, visit: &mut impl FnMut(u32, f64) -> f64) {
        self.reach_below(0, 0.0, centre, column, visit);
    }

    /// The node's cell is at least `gap` from the centre. Returns its widest span.
    fn reach_below(
        &mut self,
        node: usize,
        gap: f64,
        centre: &[f64],
        column: usize,
        visit: &mut impl FnMut(u32, f64) -> f64,
    ) -> f64 {
        let place = node * self.columns + column;
        if gap < self.widest_spans[place] {
            self.widest_spans[place] = match &self.nodes[node] {
                &Node::Split { axis, at, first } => {
                    let side = usize::from(centre[axis] >= at);
                    let far_gap = gap.max(self.gap_beyond(first + 1 - side, axis, at, centre));
                    let near = self.reach_below(first + side, gap, centre, column, visit);
                    near.max(self.reach_below(first + 1 - side, far_gap, centre, column, visit))
                }
                Node::Leaf(numbers, coordinates) => {
                    let points = numbers.iter().zip(coordinates.chunks_exact(centre.len()));
                    points.map(|(&number, point)| visit(number, self.gap(centre, point))).fold(0.0, f64::max)
                }
            };
        }
        self.widest_spans[place]
    }

    /// From the centre to the node on the other side of a split. On an axis that wraps, the way round the back may be shorter.
    #[inline]
    fn gap_beyond(&self, node: usize, axis: usize, at: f64, centre: &[f64]) -> f64 {
        if let Some(boxes) = &self.boxes {
            return boxes.gap_to(node, &centre[self.extent.len()..]);
        }
        let along = centre[axis];
        let round_the_back = if along >= at { 1.0 - along } else { along };
        if self.wraps && axis == 0 { (along - at).abs().min(round_the_back) } else { (along - at).abs() }
    }

    /// At most the ball's norm of the differences.
    #[inline]
    fn gap(&self, a: &[f64], b: &[f64]) -> f64 {
        if let Some(boxes) = &self.boxes {
            return boxes.gap(&a[self.extent.len()..], &b[self.extent.len()..]);
        }
        let first = (a[0] - b[0]).abs();
        let first = if self.wraps { first.min(1.0 - first) } else { first };
        let others = a[1..].iter().zip(&b[1..]).map(|(a, b)| (a - b).abs());
        match self.norm {
            Norm::Chebyshev => others.fold(first, f64::max),
            _ => others.fold(first * first, |sum, each| sum + each * each).sqrt(),
        }
    }
}
