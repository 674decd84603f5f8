//! Keeps the meshes of the patches that a 3D view has shown, and has those built that are missing or stale.
//!
//! One thread at a time builds a batch of patches, and a frame only uploads what it has finished. A stale mesh stays in view
//! until its successor is there, and a mesh of another level stands in for one that was never built.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Instant;

use rustc_hash::{FxHashMap, FxHashSet};

use super::gpu_mesh::GpuMesh;
use super::source::Source;
use crate::art::{TileCache, TileList};
use crate::solid::{Mesh, Model, Patch, Side};
use crate::ui::render::{LayerDrawing, SharedGpuState};

/// The meshes that are out of view are dropped, the oldest first, while all of them take more than this.
const MAX_BYTES: u64 = 96 << 20;
/// What an entry counts for besides its mesh, so that empty ones are dropped too.
const ENTRY_BYTES: u64 = 16 << 10;
/// A longer batch would keep a stroke waiting.
const BATCH: usize = 16;
/// A frame uploads this many finished meshes even when its time is up, which is all that a small brush makes stale.
const MIN_UPLOADS: usize = 4;

#[derive(Default)]
struct Entry {
    mesh: Option<GpuMesh>,
    /// Whether the last build that was started for the patch had the present source.
    is_fresh: bool,
    /// The sides of the block that passed through the patch at that time.
    sides: Vec<Side>,
    /// The last frame in which the patch was in view.
    last_seen: u64,
}

impl Entry {
    fn bytes(&self) -> u64 {
        ENTRY_BYTES + self.mesh.as_ref().map_or(0, GpuMesh::bytes)
    }
}

#[derive(Default)]
pub(super) struct PatchCache {
    source: Option<Source>,
    entries: FxHashMap<Patch, Entry>,
    incoming: Option<Receiver<(Patch, Mesh, TileList)>>,
    upload_count: usize,
    frame: u64,
}

impl PatchCache {
    pub fn mesh(&self, patch: Patch) -> Option<&GpuMesh> {
        self.entries.get(&patch)?.mesh.as_ref()
    }

    pub fn upload_count(&self) -> usize {
        self.upload_count
    }

    /// Works towards having a fresh mesh for each of `wanted`, without waiting. Returns the patches to draw meanwhile.
    pub fn refresh(
        &mut self,
        context: &egui::Context,
        graphics: &mut SharedGpuState,
        tiles: &mut TileCache,
        model: &Model,
        drawing: &LayerDrawing<'_>,
        wanted: &[Patch],
    ) -> Vec<Patch> {
        self.frame += 1;
        self.take_source(Source::of(model, drawing));
        let uploads_before = self.upload_count;
        self.upload_finished(context, graphics, tiles);
        let mut stale = Vec::new();
        for patch in wanted {
            let entry = self.entries.entry(*patch).or_default();
            entry.last_seen = self.frame;
            let sides = model.block.sides_through(patch.bounds(model.map.grid()));
            if !entry.is_fresh || !sides.eq(entry.sides.iter().copied()) {
                stale.push(*patch);
            }
        }
        graphics.is_complete &= stale.is_empty() && self.incoming.is_none();
        if !stale.is_empty() && self.incoming.is_none() {
            // Holes in the picture come first, and then the layer that is being edited.
            let mut batch = Vec::new();
            for urgency in [(false, true), (false, false), (true, true), (true, false)] {
                let has_urgency =
                    |patch: &&Patch| (self.mesh(**patch).is_some(), patch.layer == model.current) == urgency;
                batch.extend(stale.iter().filter(has_urgency).take(BATCH - batch.len()));
            }
            self.start_building(context, batch);
        }
        let drawn = self.patches_to_draw(wanted);
        if self.upload_count > uploads_before {
            self.drop_oldest(&drawn);
        }
        drawn
    }

    fn take_source(&mut self, source: Source) {
        if let Some(old) = self.source.as_ref().filter(|old| source.has_shape_of(old)) {
            for part in source.changes_since(old) {
                for (patch, entry) in &mut self.entries {
                    entry.is_fresh = entry.is_fresh && !part.touches(*patch, &source.model);
                }
            }
        } else {
            self.entries.clear();
            self.incoming = None;
        }
        self.source = Some(source);
    }

    fn upload_finished(
        &mut self,
        context: &egui::Context,
        graphics: &mut SharedGpuState,
        tiles: &mut TileCache,
    ) {
        let mut uploads = 0;
        while let Some(incoming) = &self.incoming {
            if uploads >= MIN_UPLOADS && Instant::now() > graphics.deadline() {
                context.request_repaint();
                return;
            }
            match incoming.try_recv() {
                Ok((patch, mut mesh, list)) => {
                    mesh.renumber_tiles(&tiles.slots_of(&list));
                    self.entries.entry(patch).or_default().mesh = Some(GpuMesh::new(&graphics.gpu, &mesh));
                    self.upload_count += 1;
                    uploads += 1;
                }
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => self.incoming = None,
            }
        }
    }

    fn start_building(&mut self, context: &egui::Context, batch: Vec<Patch>) {
        let Some(source) = self.source.clone() else { return };
        let (sender, incoming) = mpsc::channel();
        let (context, patches, model) = (context.clone(), batch.clone(), source.model.clone());
        // On rayon's threads the building would queue behind a job. If the thread cannot start, the next frame tries again.
        let started = std::thread::Builder::new().spawn(move || {
            for patch in patches {
                let (mesh, tiles) = source.build(patch);
                if sender.send((patch, mesh, tiles)).is_err() {
                    break;
                }
            }
            drop(sender);
            context.request_repaint();
        });
        if started.is_ok() {
            self.incoming = Some(incoming);
            for patch in batch {
                let entry = self.entries.entry(patch).or_default();
                entry.is_fresh = true;
                entry.sides = model.block.sides_through(patch.bounds(model.map.grid())).collect();
            }
        }
    }

    fn patches_to_draw(&self, wanted: &[Patch]) -> Vec<Patch> {
        let has_mesh = |patch: &Patch| self.mesh(*patch).is_some();
        let mut drawn = Vec::with_capacity(wanted.len());
        let mut parents = FxHashSet::default();
        for patch in wanted {
            let parent = patch.parent();
            if has_mesh(patch) {
                drawn.push(*patch);
            } else if has_mesh(&parent) && !parent.children().iter().any(has_mesh) {
                drawn.extend(parents.insert(parent).then_some(parent));
            } else if patch.level > 0 {
                drawn.extend(patch.children().into_iter().filter(has_mesh));
            }
        }
        drawn
    }

    fn drop_oldest(&mut self, drawn: &[Patch]) {
        let mut bytes: u64 = self.entries.values().map(Entry::bytes).sum();
        while bytes > MAX_BYTES {
            let out_of_view = self.entries.iter().filter(|(_, entry)| entry.last_seen < self.frame);
            let oldest = out_of_view.min_by_key(|(_, entry)| entry.last_seen).map(|(patch, _)| *patch);
            let Some(entry) =
                oldest.filter(|patch| !drawn.contains(patch)).and_then(|patch| self.entries.remove(&patch))
            else {
                return;
            };
            bytes -= entry.bytes();
        }
    }
}
