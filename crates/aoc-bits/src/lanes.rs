//! Chooses the widest vectors that the processor has.

use std::env;
use std::hint::black_box;
use std::sync::LazyLock;

use anyhow::{Result, anyhow};
use fearless_simd::{Level, Simd, SimdBase, SimdInt, u64x2, u64x4, u64x8};

/// A vector of 2, 4 or 8 words. One can only be made if the processor supports its instructions.
pub trait Lanes: SimdInt<<Self as Lanes>::Instructions, Element = u64> {
    /// The instruction set that does the work.
    type Instructions: Simd;

    /// Runs `work`, compiled for this vector's instructions.
    ///
    /// That holds only for what is inlined into it, so mark the closure and all that it calls
    /// `#[inline(always)]`. Without that the result is the same, but many times slower, which
    /// `cargo xtask bench YEAR DAY --variants` shows as a smaller lead over the day's plain model.
    #[inline(always)]
    fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        self.token().vectorize(
            #[inline(always)]
            || {
                // A vector on the stack makes the compiler align the stack. Otherwise the registers
                // that it spills can straddle cache lines, which costs up to a third of the speed.
                black_box(self);
                work()
            },
        )
    }
}

impl<S: Simd> Lanes for u64x2<S> {
    type Instructions = S;
}

impl<S: Simd> Lanes for u64x4<S> {
    type Instructions = S;
}

impl<S: Simd> Lanes for u64x8<S> {
    type Instructions = S;
}

/// A callback that is generic over the vector type. A closure cannot be, so this is a trait.
pub trait Build {
    /// The result, which is usually a boxed trait object.
    type Output;

    /// Builds it for vectors of type `V`. `zero` is one of those, from which others can be made.
    fn build<V: Lanes>(self, zero: V) -> Self::Output;
}

/// AVX-512, AVX2 or the platform's baseline, such as SSE2 or NEON.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet {
    level: Level,
    max_lanes: usize,
}

impl InstructionSet {
    /// The best that this processor has, but no better than `AOC_SIMD` names, if that is set.
    pub fn best() -> Result<Self> {
        static CAP: LazyLock<String> = LazyLock::new(|| env::var("AOC_SIMD").unwrap_or_default());
        let max_lanes = match CAP.as_str() {
            "" | "avx512" => 8,
            "avx2" => 4,
            "baseline" => 2,
            other => return Err(anyhow!("AOC_SIMD is {other:?}: use avx512, avx2 or baseline")),
        };
        Ok(Self { level: Level::new(), max_lanes })
    }

    /// Calls `builder` with this instruction set's vector type.
    pub fn build<B: Build>(self, builder: B) -> B::Output {
        #[cfg(target_arch = "x86_64")]
        match (self.level.as_avx512(), self.level.as_avx2()) {
            (Some(simd), _) if self.max_lanes >= 8 => builder.build(u64x8::splat(simd, 0)),
            (_, Some(simd)) if self.max_lanes >= 4 => builder.build(u64x4::splat(simd, 0)),
            _ => self.build_baseline(builder),
        }
        #[cfg(not(target_arch = "x86_64"))]
        {
            let _ = self.max_lanes;
            self.build_baseline(builder)
        }
    }

    /// Calls `builder` with two lanes. Unlike `build`, it does not compile `builder` for any more.
    fn build_baseline<B: Build>(self, builder: B) -> B::Output {
        #[cfg(target_arch = "x86_64")]
        {
            builder.build(u64x2::splat(self.level.as_sse2().expect("x86-64 has SSE2"), 0))
        }
        #[cfg(not(target_arch = "x86_64"))]
        {
            fearless_simd::dispatch!(self.level, simd => builder.build(u64x2::splat(simd, 0)))
        }
    }

    /// For tests: builds for every instruction set that this processor has, and for eight lanes
    /// made of narrower vectors, so that the layout of AVX-512 is tested on any machine.
    pub fn build_for_each<B: Build + Copy>(builder: B) -> [B::Output; 4] {
        struct EightLanes<B>(B);

        impl<B: Build> Build for EightLanes<B> {
            type Output = B::Output;

            fn build<V: Lanes>(self, zero: V) -> B::Output {
                self.0.build(u64x8::splat(zero.token(), 0))
            }
        }

        let up_to = |max_lanes| Self { level: Level::new(), max_lanes };
        [
            up_to(2).build(builder),
            up_to(4).build(builder),
            up_to(8).build(builder),
            up_to(2).build_baseline(EightLanes(builder)),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, Copy)]
    struct CountLanes;

    impl Build for CountLanes {
        type Output = usize;

        fn build<V: Lanes>(self, _: V) -> usize {
            V::LEN
        }
    }

    /// The variable is read once, and setting it is unsafe. So each value gets a process of its own.
    #[test]
    fn aoc_simd_caps_the_lanes_and_a_bad_value_is_an_error() {
        if env::var_os("AOC_BITS_TEST_CHILD").is_some() {
            let lanes = InstructionSet::best().map(|best| best.build(CountLanes));
            return println!("{:?}", lanes.map_err(|error| error.to_string()));
        }
        let [two, four, eight, _] = InstructionSet::build_for_each(CountLanes);
        let message = r#"AOC_SIMD is "sse9": use avx512, avx2 or baseline"#;
        let cases =
            [("", Ok(eight)), ("avx512", Ok(eight)), ("avx2", Ok(four)), ("baseline", Ok(two))];
        for (value, expected) in cases.into_iter().chain([("sse9", Err(message))]) {
            let mut child = std::process::Command::new(env::current_exe().unwrap());
            child.args(["aoc_simd_caps", "--nocapture"]);
            child.env("AOC_BITS_TEST_CHILD", "1").env("AOC_SIMD", value);
            let printed = String::from_utf8(child.output().unwrap().stdout).unwrap();
            assert!(printed.contains(&format!("{expected:?}")), "{value:?} gave {printed}");
        }
    }

    #[test]
    fn tests_reach_the_narrowest_and_the_widest_layout() {
        let counts = InstructionSet::build_for_each(CountLanes);
        assert!(counts.is_sorted());
        assert_eq!((counts[0], counts[3]), (2, 8));
    }
}
