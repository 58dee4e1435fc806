//! One side of a comparison.

use crate::lint::written::Written;
use crate::policy::load::Reader;
use crate::policy::{Layer, LayerKind, Layers, Source};
use crate::world::World;

pub struct Side {
    pub layers: Layers,
    pub reader: Reader,
}

impl Side {
    /// Each layer that a change can touch, with its folder if it is a nested one.
    pub fn in_force(&self, world: &World) -> Vec<(&Layer, Option<&str>)> {
        let own = self.layers.layers.iter().filter(|layer| layer.kind != LayerKind::SelfProtection);
        let nested = self.layers.all_nested(world).into_iter();
        let nested = nested.filter_map(|it| Some((it.layer.as_ref().ok()?, Some(&*it.folder))));
        own.map(|layer| (layer, None)).chain(nested).collect()
    }

    pub fn written(&self, source: &Source, world: &World) -> Written {
        Written::read(&source.name, self.reader, world)
    }
}
