//! The gallery of seeds: a page of worlds from one recipe, each as a card with small pictures and figures.
//!
//! One job makes the cards one at a time. Only the cards of the page and of the pinned seeds are kept.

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
    /// The width and height of each picture, in pixels.
    pub size: [usize; 2],
    /// A picture of each layer, as premultiplied RGBA.
    pub pictures: Vec<(Id, Vec<u8>)>,
    pub figures: Figures,
}

impl GalleryCard {
    fn new(base: &Map, spec: &WorldSpec, progress: &Progress) -> Result<Self> {
        let world = spec.generate(base, progress)?;
        let [low, high] = world.grid().bounds();
        let extent = high - low;
        let size =
            (extent * PICTURE_SIDE / extent.max_element()).to_array().map(|side| side.max(1.0) as usize);
        let mut tiles = TileCache::new(&world);
        let mut pictures = Vec::new();
        for layer in world.layer_indices() {
            let picture = art::paint(&Scene::new(&world, layer, ShowThrough::NONE), &mut tiles, size);
            pictures.push((world.layer(layer).id().clone(), picture));
        }
        Ok(Self { size, pictures, figures: Figures::of(&world, progress)? })
    }
}

#[derive(Default)]
pub(crate) struct Gallery {
    /// The first page starts at seed 1.
    pub page: u64,
    /// The map and the settings that cards are being made from, with the seed left at 0.
    source: Option<(Map, WorldSpec)>,
    /// An old card stays in view until its successor is there.
    cards: BTreeMap<u64, Arc<GalleryCard>>,
    /// The seeds whose cards for `source` have been made, have failed or have been given up.
    finished: BTreeSet<u64>,
    /// The seeds that are in view, in the order that their cards are made.
    wanted: Vec<u64>,
    job: Option<(u64, Job<GalleryCard>)>,
}

impl Gallery {
    pub const SEEDS_ON_PAGE: u64 = 24;

    pub fn page_seeds(&self) -> std::ops::RangeInclusive<u64> {
        self.page * Self::SEEDS_ON_PAGE + 1..=(self.page + 1) * Self::SEEDS_ON_PAGE
    }

    /// The seeds to show. Pinned seeds from other pages come first.
    pub fn seeds(&self, pins: &BTreeSet<u64>) -> Vec<u64> {
        pins.iter().copied().filter(|pin| !self.page_seeds().contains(pin)).chain(self.page_seeds()).collect()
    }

    /// A seed's card, and whether that card is up to date.
    pub fn card(&self, seed: u64) -> Option<(&Arc<GalleryCard>, bool)> {
        Some((self.cards.get(&seed)?, self.finished.contains(&seed)))
    }

    /// Takes in a finished card, and starts the job for the next one that is out of date.
    pub fn refresh(&mut self, base: &Map, spec: &WorldSpec, pins: &BTreeSet<u64>, jobs: &JobStarter<'_>) {
        let spec = WorldSpec { seed: 0, ..spec.clone() };
        let is_same_source =
            self.source.as_ref().is_some_and(|(map, old_spec)| map.is_copy_of(base) && *old_spec == spec);
        if !is_same_source {
            self.source = Some((base.clone(), spec.clone()));
            self.finished.clear();
            self.job = None;
        }
        self.take_finished_card();
        self.wanted = self.seeds(pins);
        self.cards.retain(|seed, _| self.wanted.contains(seed));
        self.finished.retain(|seed| self.wanted.contains(seed));
        if self.job.is_none() {
            self.start_next_card(base, spec, jobs);
        }
    }

    fn take_finished_card(&mut self) {
        let Some((seed, job)) = &self.job else { return };
        let seed = *seed;
        if job.is_stopped() {
            self.give_up();
            return;
        }
        let Some(result) = job.poll() else { return };
        if let Ok(card) = result {
            self.cards.insert(seed, Arc::new(card));
        } else {
            // The error is dropped, because the preview says why a world cannot be made.
            self.cards.remove(&seed);
        }
        self.finished.insert(seed);
        self.job = None;
    }

    fn start_next_card(&mut self, base: &Map, spec: WorldSpec, jobs: &JobStarter<'_>) {
        let Some(&seed) = self.wanted.iter().find(|seed| !self.finished.contains(seed)) else { return };
        let base = base.clone();
        let done = self.finished.len() as f32;
        let all = self.wanted.len() as f32;
        let jobs = jobs.with_share(done / all..(done + 1.0) / all);
        let job = jobs.start(move |progress| GalleryCard::new(&base, &WorldSpec { seed, ..spec }, progress));
        self.job = Some((seed, job));
    }

    /// Stops the job while the gallery is out of view. Seeds that have no card are tried again when it is back.
    pub fn pause(&mut self) {
        self.job = None;
        self.finished.retain(|seed| self.cards.contains_key(seed));
    }

    /// Makes no more cards for this source, because the user has stopped the job.
    fn give_up(&mut self) {
        self.job = None;
        self.cards.retain(|seed, _| self.finished.contains(seed));
        self.finished.extend(&self.wanted);
    }

    /// Stops the job and frees the cards. The page stays.
    pub fn clear(&mut self) {
        *self = Self { page: self.page, ..Self::default() };
    }
}
