//! Memoisation: recursion that computes each result only once.

use std::cell::RefCell;
use std::hash::Hash;

use crate::FastMap;

/// A recursive function that remembers its results, for as long as it lives.
///
/// `function` takes a function for its recursive calls, and its argument. For several arguments,
/// use a tuple.
///
/// ```
/// use aoc_common::memoise;
///
/// let fibonacci = memoise(|fibonacci, n: u64| match n {
///     0 | 1 => n,
///     _ => fibonacci(n - 1) + fibonacci(n - 2),
/// });
/// assert_eq!(fibonacci(90), 2_880_067_194_370_816_120);
/// ```
pub fn memoise<K, V>(function: impl Fn(&dyn Fn(K) -> V, K) -> V) -> impl Fn(K) -> V
where
    K: Clone + Eq + Hash,
    V: Clone,
{
    let cache = RefCell::default();
    move |argument| call(&function, &cache, argument)
}

fn call<K: Clone + Eq + Hash, V: Clone>(
    function: &impl Fn(&dyn Fn(K) -> V, K) -> V,
    cache: &RefCell<FastMap<K, V>>,
    argument: K,
) -> V {
    if let Some(result) = cache.borrow().get(&argument) {
        return result.clone();
    }
    let result = function(&|inner| call(function, cache, inner), argument.clone());
    cache.borrow_mut().insert(argument, result.clone());
    result
}
