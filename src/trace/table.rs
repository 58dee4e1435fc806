//! A map from names that is cheap to copy, change and compare, as a walk does at every step.
//!
//! Copies share all but the buckets that differ.

use std::rc::Rc;

use crate::catalog::spec::name_key;

const BUCKETS: usize = 32;

/// Sorted by name.
type Bucket<V> = Option<Rc<Vec<Rc<(Rc<str>, V)>>>>;

#[derive(Debug)]
pub struct Table<V> {
    buckets: Option<Rc<[Bucket<V>; BUCKETS]>>,
    len: usize,
}

fn bucket_of(name: &str) -> usize {
    name_key(name) as usize % BUCKETS
}

fn entries<V>(bucket: &Bucket<V>) -> &[Rc<(Rc<str>, V)>] {
    bucket.as_deref().map_or(&[], Vec::as_slice)
}

impl<V> Table<V> {
    fn bucket(&self, at: usize) -> &[Rc<(Rc<str>, V)>] {
        self.buckets.as_ref().map_or(&[], |buckets| entries(&buckets[at]))
    }

    pub fn get(&self, name: &str) -> Option<&V> {
        self.buckets.as_ref()?;
        let bucket = self.bucket(bucket_of(name));
        bucket.binary_search_by(|entry| (*entry.0).cmp(name)).ok().map(|at| &bucket[at].1)
    }

    /// `None` removes the name.
    pub fn set(&mut self, name: &str, value: Option<V>) {
        let buckets = Rc::make_mut(self.buckets.get_or_insert_default());
        let bucket = Rc::make_mut(buckets[bucket_of(name)].get_or_insert_default());
        self.len -= bucket.len();
        let entry = value.map(|value| Rc::new((name.into(), value)));
        match (bucket.binary_search_by(|entry| (*entry.0).cmp(name)), entry) {
            (Ok(at), Some(entry)) => bucket[at] = entry,
            (Ok(at), None) => drop(bucket.remove(at)),
            (Err(at), Some(entry)) => bucket.insert(at, entry),
            (Err(_), None) => {}
        }
        self.len += bucket.len();
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &V)> {
        let buckets = self.buckets.iter().flat_map(|buckets| buckets.iter());
        buckets.flat_map(entries).map(|entry| (&*entry.0, &entry.1))
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// What a change to a copy costs.
    pub fn weight(&self) -> usize {
        self.len.div_ceil(BUCKETS) * size_of::<usize>()
    }
}

impl<V: PartialEq> Table<V> {
    /// The names that the two tables disagree on.
    pub fn differences<'t>(&'t self, other: &'t Self) -> Vec<&'t str> {
        let mut names = Vec::new();
        for at in self.unshared_buckets(other) {
            let (mut own, mut others) = (self.bucket(at), other.bucket(at));
            while let Some(name) =
                own.first().into_iter().chain(others.first()).map(|it| &it.0).min()
            {
                let take = |bucket: &mut &'t [Rc<(Rc<str>, V)>]| {
                    let first = bucket.first().filter(|first| first.0 == *name)?;
                    *bucket = &bucket[1..];
                    Some(first)
                };
                match (take(&mut own), take(&mut others)) {
                    (Some(one), Some(other)) if is_same(one, other) => {}
                    _ => names.push(&**name),
                }
            }
        }
        names
    }

    fn unshared_buckets(&self, other: &Self) -> impl Iterator<Item = usize> {
        let root = |table: &Self| table.buckets.as_ref().map(Rc::as_ptr);
        let count = if root(self) == root(other) { 0 } else { BUCKETS };
        (0..count).filter(|at| !std::ptr::eq(self.bucket(*at), other.bucket(*at)))
    }
}

fn is_same<T: PartialEq>(one: &Rc<T>, other: &Rc<T>) -> bool {
    Rc::ptr_eq(one, other) || one == other
}

impl<V: PartialEq> PartialEq for Table<V> {
    fn eq(&self, other: &Self) -> bool {
        let agrees = |at: usize| {
            let (own, others) = (self.bucket(at), other.bucket(at));
            own.len() == others.len()
                && own.iter().zip(others).all(|(one, other)| is_same(one, other))
        };
        self.len == other.len && self.unshared_buckets(other).all(agrees)
    }
}

impl<V> Clone for Table<V> {
    fn clone(&self) -> Self {
        Self { buckets: self.buckets.clone(), len: self.len }
    }
}

impl<V> Default for Table<V> {
    fn default() -> Self {
        Self { buckets: None, len: 0 }
    }
}
