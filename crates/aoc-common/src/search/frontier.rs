//! The costs known to Dijkstra's search, and its queue.
//!
//! No cost is ever offered below the last one taken, so a radix heap can do without comparing.
//! Write costs in base 64. A state waits at the level of the highest digit in which its cost
//! differs from the last one taken, in the bucket of that digit. A bucket of level 0 thus holds one
//! cost. When that level runs empty, the first bucket above it is spread over the levels below.

use std::mem;

use super::states::Id;

const DIGIT_BITS: u32 = 6;
const BASE: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;

pub struct Frontier {
    /// The lowest cost so far of each state.
    costs: Vec<u64>,
    /// `BASE` for each level in use. An entry is dropped on sight once its state is cheaper.
    buckets: Vec<Vec<(Id, u64)>>,
    /// For each level, a bit for each bucket that may hold something.
    occupied: [u64; LEVELS],
    /// The cost that was taken last, or one between that and all that wait.
    floor: u64,
}

impl Frontier {
    /// The first `starts` states, at no cost.
    pub fn new(starts: usize) -> Self {
        let mut frontier =
            Self { costs: vec![0; starts], buckets: Vec::new(), occupied: [0; LEVELS], floor: 0 };
        for start in (0..starts as Id).rev() {
            frontier.push(start, 0);
        }
        frontier
    }

    #[inline]
    pub fn cost(&self, id: Id) -> u64 {
        self.costs[id as usize]
    }

    /// Queues a state if `cost` is its lowest so far, and says so. New states come in order.
    #[inline]
    pub fn offer(&mut self, id: Id, cost: u64) -> bool {
        match self.costs.get_mut(id as usize) {
            Some(known) if *known <= cost => return false,
            Some(known) => *known = cost,
            None => self.costs.push(cost),
        }
        self.push(id, cost);
        true
    }

    /// Takes the cheapest state that has not been taken.
    pub fn pop(&mut self) -> Option<(Id, u64)> {
        loop {
            while self.occupied[0] == 0 {
                self.spread()?;
            }
            let digit = self.occupied[0].trailing_zeros();
            self.floor = self.floor & !(BASE as u64 - 1) | u64::from(digit);
            while let Some((id, cost)) = self.buckets[digit as usize].pop() {
                if cost == self.cost(id) {
                    return Some((id, cost));
                }
            }
            self.occupied[0] &= !(1 << digit);
        }
    }

    fn push(&mut self, id: Id, cost: u64) {
        let level = ((cost ^ self.floor) | 1).ilog2() / DIGIT_BITS;
        let digit = (cost >> (level * DIGIT_BITS)) as usize % BASE;
        let level = level as usize;
        if self.buckets.len() <= level * BASE {
            self.buckets.resize_with((level + 1) * BASE, Vec::new);
        }
        self.buckets[level * BASE + digit].push((id, cost));
        self.occupied[level] |= 1 << digit;
    }

    /// Raises the floor to the first bucket, and moves its states down. `None` if none is left.
    fn spread(&mut self) -> Option<()> {
        let level = self.occupied.iter().position(|&buckets| buckets != 0)?;
        let digit = self.occupied[level].trailing_zeros();
        self.occupied[level] &= !(1 << digit);
        let shift = level as u32 * DIGIT_BITS;
        self.floor = (self.floor >> shift & !(BASE as u64 - 1) | u64::from(digit)) << shift;
        for (id, cost) in mem::take(&mut self.buckets[level * BASE + digit as usize]) {
            if cost == self.cost(id) {
                self.push(id, cost);
            }
        }
        Some(())
    }
}
