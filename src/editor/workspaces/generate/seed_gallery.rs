//! A page of seeds, each as a small picture with its figures. They are made one at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::art::{self, Scene, ShowThrough, TileCache};
use crate::editor::jobs::{Job, JobStarter};
use crate::error::Result;
use crate::generate::WorldSpec;
use crate::id::Id;
use crate::map::Map;
use crate::progress::Progress;
use crate::survey::Figures;

/// The longer side of a card's pictures, in pixels.
const PICTURE_SIDE: f32 = 250.0;

pub(crate) struct GalleryCard {
    pub size: [usize; 2],
    /// By layer, as premultiplied RGBA.
    pub pictures: Vec<(Id, Vec<u8>)>,
    pub figures: Figures,
}

impl GalleryCard {
    fn new(base: &Map, spec: &WorldSpec, progress: &Progress) -> Result<Self> {
        let world = spec.generate(base, progress)?;
        let ([low, high], mut art) = (world.grid().bounds(), TileCache::new(&world));
        let size = ((high - low) * PICTURE_SIDE / (high - low).max_element())
            .to_array()
            .map(|side| side.max(1.0) as usize);
        let picture = |layer| art::paint(&Scene::new(&world, layer, ShowThrough::NONE), &mut art, size);
        let pictures = world
            .layers()
            .iter()
            .map(|layer| layer.id().clone())
            .zip(world.layer_indices().map(picture))
            .collect();
        Ok(Self { size, pictures, figures: Figures::of(&world, progress)? })
    }
}

#[derive(Default)]
pub(crate) struct Gallery {
    /// The first page starts at seed 1.
    pub page: u64,
    /// With its seed left at 0.
    made_for: Option<(Map, WorldSpec)>,
    /// An old card stays in view until its successor is there.
    cards: BTreeMap<u64, Arc<GalleryCard>>,
    /// The seeds that need nothing more, for `made_for`.
    settled: BTreeSet<u64>,
    wanted: Vec<u64>,
    job: Option<(u64, Job<GalleryCard>)>,
}

impl Gallery {
    pub const SEEDS_ON_PAGE: u64 = 24;

    pub fn page_seeds(&self) -> std::ops::RangeInclusive<u64> {
        self.page * Self::SEEDS_ON_PAGE + 1..=(self.page + 1) * Self::SEEDS_ON_PAGE
    }

    /// Pins from other pages come first.
    pub fn seeds(&self, pins: &BTreeSet<u64>) -> Vec<u64> {
        pins.iter().copied().filter(|pin| !self.page_seeds().contains(pin)).chain(self.page_seeds()).collect()
    }

    /// With whether it is up to date.
    pub fn card(&self, seed: u64) -> Option<(&Arc<GalleryCard>, bool)> {
        Some((self.cards.get(&seed)?, self.settled.contains(&seed)))
    }

    pub fn follow(&mut self, base: &Map, spec: &WorldSpec, pins: &BTreeSet<u64>, jobs: &JobStarter<'_>) {
        let spec = WorldSpec { seed: 0, ..spec.clone() };
        if !self.made_for.as_ref().is_some_and(|(map, made)| map.is_copy_of(base) && *made == spec) {
            (self.made_for, self.settled, self.job) =
                (Some((base.clone(), spec.clone())), BTreeSet::new(), None);
        }
        if self.job.as_ref().is_some_and(|(_, job)| job.is_stopped()) {
            self.give_up();
        }
        if let Some((seed, card)) = self.job.as_ref().and_then(|(seed, job)| Some((*seed, job.poll()?))) {
            // The preview says why a world cannot be made.
            match card {
                Ok(card) => self.cards.insert(seed, Arc::new(card)),
                Err(_) => self.cards.remove(&seed),
            };
            self.settled.insert(seed);
            self.job = None;
        }
        self.wanted = self.seeds(pins);
        self.cards.retain(|seed, _| self.wanted.contains(seed));
        self.settled.retain(|seed| self.wanted.contains(seed));
        if let Some(&seed) =
            self.wanted.iter().find(|seed| self.job.is_none() && !self.settled.contains(seed))
        {
            let base = base.clone();
            let done = self.settled.len() as f32;
            let all = self.wanted.len() as f32;
            let jobs = jobs.with_share(done / all..(done + 1.0) / all);
            self.job = Some((
                seed,
                jobs.start(move |progress| GalleryCard::new(&base, &WorldSpec { seed, ..spec }, progress)),
            ));
        }
    }

    pub fn pause(&mut self) {
        self.job = None;
        self.settled.retain(|seed| self.cards.contains_key(seed));
    }

    fn give_up(&mut self) {
        self.job = None;
        self.cards.retain(|seed, _| self.settled.contains(seed));
        self.settled.extend(&self.wanted);
    }

    pub fn rest(&mut self) {
        *self = Self { page: self.page, ..Self::default() };
    }
}
