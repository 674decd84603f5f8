//! Draws a map for `doline render` and for the window's picture export.
//!
//! A poster shows one layer, or several as a sheet or as an exploded stack, whole or cropped. It may have labels, regions, coordinates,
//! an overlay, a title, a frame, a scale and a legend.

use std::path::Path;

use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint};

use super::omission::{Omission, stripped};
use super::ornaments::{self, HexSpan};
use super::overlays::Overlays;
use super::page_layout::{Crop, PageLayout};
use super::page_legend::{Legend, LegendSymbol, terrain_legend};
use super::panel_marks::{draw_connections, draw_coordinates, draw_landmarks, draw_overlay_marks};
use super::poster_options::{Arrangement, Poster};
use super::region_marks::{self, Panel};
use super::{PictureError, blank_page, check_size, pixmap};
use crate::art::{self, RegionOutlines, Scene, ShowThrough, TileCache};
use crate::error::{Error, Result};
use crate::file::Outputs;
use crate::generate::Scope;
use crate::grid::{Coord, Point};
use crate::map::{LayerIndex, Map};
use crate::progress::Progress;
use crate::survey::Heatmap;

/// The smallest radius of a hex, in pixels, at which an overlay's marks are drawn.
const MIN_MARK_RADIUS: f32 = 11.0;
/// What is drawn in a crop depends on hexes up to about this many radii outside it.
const CROP_SURROUNDINGS: f32 = 20.0;

impl Poster {
    fn layers_of(&self, map: &Map) -> Result<Vec<LayerIndex>> {
        if !self.layers.is_empty() {
            return self.layers.iter().map(|id| map.require_layer(id).map_err(Error::new)).collect();
        }
        Ok(match self.arrangement {
            Arrangement::Layer => vec![map.surface()],
            Arrangement::Sheet | Arrangement::Stack => map.layer_indices().collect(),
        })
    }

    /// Whether each panel is a rectangle with a band round it.
    fn has_bands(&self) -> bool {
        self.frame && self.arrangement != Arrangement::Stack
    }

    /// Draws the page with all that is not a panel or the legend.
    fn draw_page(&self, layout: &PageLayout, height: f32, first_layer: &str) -> Result<Pixmap> {
        let span = self.scale.as_deref().map(HexSpan::parse).transpose().map_err(Error::new)?;
        let mut page = blank_page([layout.width, height as u32])?;
        if self.frame {
            ornaments::draw_frame(&mut page, layout);
        }
        if let Some(title) = &self.title {
            ornaments::draw_title(&mut page, layout, title, (!layout.names_panels).then_some(first_layer));
        }
        if let Some(span) = span {
            ornaments::draw_scale(&mut page, layout, &span);
        }
        Ok(page)
    }

    /// Draws a layer's picture on the page, under its name.
    fn draw_panel(&self, page: &mut Pixmap, layout: &PageLayout, panel: usize, picture: &Pixmap, name: &str) {
        if self.has_bands() {
            ornaments::draw_band(page, layout, panel);
        }
        let smooth = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        page.draw_pixmap(0, 0, picture.as_ref(), &smooth, layout.transforms[panel], None);
        if layout.names_panels {
            let rise = layout.band() + layout.em * if self.coordinates { 2.1 } else { 1.1 };
            let at = layout.on_page(panel, layout.crop.bounds[0]) - Point::Y * rise;
            layout.text(name, 1.25 * layout.em).draw(page, at, 0.0, layout.ink());
        }
    }

    fn legend(&self, map: &Map, overlays: &Overlays<'_>, layout: &PageLayout, art: &mut TileCache) -> Legend {
        let mut entries = Vec::new();
        if self.legend {
            entries = overlays.legend_entries().unwrap_or_else(|| {
                let mut entries = terrain_legend(map, overlays.layers, layout.crop, art);
                // The players' colours are listed only if something is drawn in them.
                let coloured = [Omission::Cities, Omission::Units, Omission::Starts, Omission::Borders];
                if coloured.iter().all(|kind| self.omitted.contains(kind)) {
                    entries.retain(|(symbol, _)| !matches!(symbol, LegendSymbol::Colour(_)));
                }
                entries
            });
        }
        Legend::new(entries, layout)
    }

    /// Draws the poster. A `heatmap` takes the place of the poster's overlay.
    pub fn draw(&self, map: &Map, heatmap: Option<&Heatmap>) -> Result<Pixmap> {
        Ok(self.draw_within(map, heatmap, None)?.0)
    }

    /// Draws the poster, with everything shrunk alike if it would be much larger than `max_size`. Also gives its unshrunk width.
    pub fn draw_within(
        &self,
        whole_map: &Map,
        heatmap: Option<&Heatmap>,
        max_size: Option<Point>,
    ) -> Result<(Pixmap, u32)> {
        let grid = whole_map.grid();
        let layers = self.layers_of(whole_map)?;
        let crop =
            Crop::new(self.crop, grid).map_err(|cause| Error::new(PictureError::CropOutsideMap(cause)))?;
        let full = PageLayout::new(self, grid, crop, layers.len(), None);
        check_size([full.width, (full.legend_top as u32).max(full.size[1])])?;
        let layout = PageLayout::new(self, grid, crop, layers.len(), max_size);
        let overlays = Overlays::new(whole_map, &layers, self, heatmap, &Progress::default())?;
        let surroundings =
            grid.block_over([crop.bounds[0] - CROP_SURROUNDINGS, crop.bounds[1] + CROP_SURROUNDINGS]);
        let map = &stripped(whole_map, &self.omitted, &layers, surroundings);
        let mut art = TileCache::new(map);
        let legend = self.legend(map, &overlays, &layout, &mut art);
        let outlines =
            RegionOutlines::of(map, |region| self.regions && !Scope::is_lock(region), &Progress::default())?;

        // A bare poster has no page of its own: the layer's picture becomes the page.
        let mut page = None;
        if !self.is_bare() {
            page = Some(self.draw_page(&layout, legend.page_height, &map.layer(layers[0]).kind.name)?);
        }
        for (panel, &layer) in layers.iter().enumerate().rev() {
            let overlay = overlays.of_panel(panel);
            let wash = |at: Coord| overlay.as_ref()?.colour(at);
            let mut scene = Scene::new(map, layer, ShowThrough::NONE);
            scene.options.even_light = self.even_light;
            if overlay.is_some() {
                scene.options.wash = Some(&wash);
            }
            let pixels =
                art::paint_part(&scene, &mut art, crop.bounds, layout.size.map(|side| side as usize));
            let mut picture =
                pixmap(pixels, layout.size).ok_or_else(|| Error::new(PictureError::CannotDraw))?;
            if self.has_bands() {
                ornaments::fill_notches(&mut picture, &layout, &scene);
            }
            let page = match &mut page {
                None => page.insert(picture),
                Some(page) => {
                    if self.arrangement == Arrangement::Stack && layers.get(panel + 1) == Some(&layer.below())
                    {
                        draw_connections(page, &layout, panel, map, layer);
                    }
                    self.draw_panel(page, &layout, panel, &picture, &map.layer(layer).kind.name);
                    page
                }
            };
            if let Some(overlay) = overlay.as_deref()
                && full.radius() >= MIN_MARK_RADIUS
            {
                draw_overlay_marks(page, &layout, panel, overlay);
            }
            let on_page = |point| layout.on_page(panel, point);
            let place = Panel { grid, crop, radius: layout.radius(), em: layout.em, on_page: &on_page };
            region_marks::draw(page, &place, &outlines, map.layer(layer).id());
            if self.coordinates {
                draw_coordinates(page, &layout, panel);
            }
            draw_landmarks(page, &layout, panel, &scene, self.labels, &mut art);
        }
        let mut page = page.ok_or_else(|| Error::new(PictureError::CannotDraw))?;
        legend.draw(&mut page, &layout, &mut art);
        Ok((page, full.width))
    }

    pub fn save(
        &self,
        map: &Map,
        heatmap: Option<&Heatmap>,
        path: &Path,
        outputs: &mut Outputs,
    ) -> Result<()> {
        super::check_name(path)?;
        let picture = self.draw(map, heatmap).map_err(|error| error.in_file(path))?;
        super::write_png(&picture, path, outputs)
    }
}
