//! Provides the hash by which things are told apart in memory, and a cache for work that is done on them.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;
use twox_hash::XxHash3_128;

/// A 128-bit hash of a thing's content. Two things with the same digest are taken to be the same thing.
///
/// It may differ between platforms and releases, so it is never written to a file, and it has no order
/// that output could come to depend on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Digest(u128);

impl Digest {
    pub fn of(value: impl Hash) -> Self {
        let mut builder = DigestBuilder::with_capacity(128);
        builder.add(value);
        builder.finish()
    }

    /// The digest of this one followed by two numbers. Unlike a [`DigestBuilder`], it allocates nothing.
    pub fn with_floats(self, [first, second]: [f64; 2]) -> Self {
        let numbers = u128::from(first.to_bits()) << 64 | u128::from(second.to_bits());
        Self(XxHash3_128::oneshot([self.0.to_ne_bytes(), numbers.to_ne_bytes()].as_flattened()))
    }
}

/// Takes the digest of several values in turn.
#[derive(Default)]
pub struct DigestBuilder(Buffer);

impl DigestBuilder {
    pub fn with_capacity(bytes: usize) -> Self {
        Self(Buffer(Vec::with_capacity(bytes)))
    }

    pub fn add(&mut self, value: impl Hash) {
        value.hash(&mut self.0);
    }

    /// Adds floating-point numbers, which do not implement `Hash`, by their bits.
    pub fn add_floats<const N: usize>(&mut self, numbers: [f64; N]) {
        self.0.write(numbers.map(f64::to_ne_bytes).as_flattened());
    }

    pub fn finish(&self) -> Digest {
        Digest(XxHash3_128::oneshot(&self.0.0))
    }
}

/// Collects the bytes to be hashed, since XXH3 is much faster on one long input than on many short ones.
#[derive(Default)]
struct Buffer(Vec<u8>);

impl Hasher for Buffer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        // A whole file is hashed where it lies, and only its hash is copied.
        const LONGEST_COPIED: usize = 256;
        if bytes.len() > LONGEST_COPIED {
            self.0.extend_from_slice(&XxHash3_128::oneshot(bytes).to_ne_bytes());
        } else {
            self.0.extend_from_slice(bytes);
        }
    }

    fn finish(&self) -> u64 {
        XxHash3_128::oneshot(&self.0) as u64
    }
}

/// Remembers a value for each key, and is shared between threads.
///
/// It is a tree that only grows, in which a key's hash gives the way down. So looking up takes no lock, which
/// the cores would otherwise contend for at every word and glyph.
pub struct Cache<K, V>(OnceLock<Box<Entry<K, V>>>);

struct Entry<K, V> {
    key: K,
    value: OnceLock<V>,
    below: [Cache<K, V>; 4],
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

/// Which of the four branches leads to a key with this hash, at each depth.
fn way_to(mut hash: u64) -> impl FnMut() -> usize {
    move || {
        hash = hash.rotate_right(2);
        (hash % 4) as usize
    }
}

impl<K: Eq + Hash, V> Cache<K, V> {
    /// The value for `key`, if it has been made.
    pub fn known<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        let mut next_branch = way_to(FxBuildHasher.hash_one(key));
        let mut entry = self.0.get()?;
        while entry.key.borrow() != key {
            entry = entry.below[next_branch()].0.get()?;
        }
        entry.value.get()
    }

    /// The place of the value for `key`, which is added if it is not there.
    fn place(&self, key: K) -> &OnceLock<V> {
        let mut next_branch = way_to(FxBuildHasher.hash_one(&key));
        let mut key = Some(key);
        let mut branch = self;
        loop {
            let entry = branch.0.get_or_init(|| {
                let key = key.take().expect("the search ends once the key is placed");
                Box::new(Entry { key, value: OnceLock::new(), below: Default::default() })
            });
            if key.as_ref().is_none_or(|key| *key == entry.key) {
                return &entry.value;
            }
            branch = &entry.below[next_branch()];
        }
    }

    /// The value for `key`, which `make` makes if there is none yet.
    ///
    /// No thread waits for another, so `make` may use this cache and the thread pool. Threads that ask at
    /// the same moment each make the value, and all get the one that was finished first.
    pub fn get_ref(&self, key: K, make: impl FnOnce() -> V) -> &V {
        let place = self.place(key);
        place.get().unwrap_or_else(|| {
            let made = make();
            place.get_or_init(|| made)
        })
    }
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    /// A copy of what [`Cache::get_ref`] gives.
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        self.get_ref(key, make).clone()
    }

    /// Like [`Cache::get`], for a value that costs too much to make twice: other threads wait for it.
    ///
    /// `make` must not ask for the same key, nor use the thread pool, whose threads may all be waiting.
    pub fn get_or_wait(&self, key: K, make: impl FnOnce() -> V) -> V {
        self.place(key).get_or_init(make).clone()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::time::Duration;

    use super::*;

    #[test]
    fn every_byte_of_a_short_or_a_long_input_counts() {
        for length in [1, 256, 257, 3000] {
            let zeros = vec![0_u8; length];
            assert_eq!(Digest::of(&zeros), Digest::of(vec![0_u8; length]));
            for at in 0..length {
                let mut changed = zeros.clone();
                changed[at] = 1;
                assert_ne!(Digest::of(&changed), Digest::of(&zeros), "byte {at} of {length}");
            }
        }
    }

    #[test]
    fn the_place_where_one_value_ends_counts() {
        assert_ne!(Digest::of(("ab", "c")), Digest::of(("a", "bc")));
    }

    #[test]
    fn a_value_may_ask_for_its_own_key_while_it_is_made() {
        let cache = Cache::default();
        assert_eq!(cache.get("key", || cache.get("key", || 1) + 1), 1);
    }

    #[test]
    fn threads_that_fill_a_cache_together_find_every_key_with_its_own_value() {
        let cache = Cache::default();
        std::thread::scope(|scope| {
            for step in [1, 3, 7] {
                let cache = &cache;
                scope.spawn(move || {
                    for key in (0..5000).map(|index| index * step % 5000) {
                        assert_eq!(cache.get(key.to_string(), || key), key);
                    }
                });
            }
        });
        for key in 0..6000 {
            assert_eq!(cache.known(key.to_string().as_str()), (key < 5000).then_some(&key));
        }
    }

    #[test]
    fn threads_that_wait_make_a_value_once() {
        let cache = Cache::default();
        let times_made = AtomicUsize::new(0);
        let start = Barrier::new(4);
        let make = || {
            std::thread::sleep(Duration::from_millis(20));
            times_made.fetch_add(1, Ordering::Relaxed)
        };
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    start.wait();
                    cache.get_or_wait("key", make)
                });
            }
        });
        assert_eq!(times_made.into_inner(), 1);
    }
}
