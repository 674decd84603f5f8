//! Finds the hex that is seen at a position in a picture, from the same faces that are drawn.

use hexx::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::hex_shape::{CENTRE, HexShape, neighbourhood};
use super::mesh::Vertex;
use super::model::Model;
use super::projection::Projection;
use super::props::UPRIGHT_LIFT;
use super::relief::{Form, Relief, Site};
use crate::art::{Scene, ShowThrough};
use crate::grid::{Hex, Point};
use crate::map::{Class, LayerIndex};

/// The radius of the part of an object's picture that can be clicked.
const OBJECT_RADIUS: f32 = 0.55;

/// How far in front a triangle is at the origin of the picture, if it faces the viewer and covers the origin.
fn nearness_at_origin([first, second, third]: [Vec3; 3]) -> Option<f32> {
    let area = |from: Vec3, to: Vec3| from.truncate().perp_dot(to.truncate());
    let weights = Vec3::new(area(second, third), area(third, first), area(first, second));
    let is_inside = weights.min_element() >= 0.0 && weights.element_sum() > 0.0;
    is_inside.then(|| weights.dot(Vec3::new(first.z, second.z, third.z)) / weights.element_sum())
}

impl Model {
    /// The place at which marks on a hex are drawn: the middle of its top.
    pub fn top_of(&self, layer: LayerIndex, hex: Hex) -> Vec3 {
        let site = Relief::new(self, layer).site(hex);
        let has_top = site.form.tier() > 0 && !(self.hides_rock && site.form == Form::Rock);
        let height = if has_top { site.height + self.lift(layer) } else { self.ground(layer) };
        self.map.grid().layout().centre(hex).extend(height)
    }

    /// The nearest hex of any layer at `position`, which is in hex radii from the middle of the picture.
    pub fn pick(&self, projection: &Projection, position: Point) -> Option<(LayerIndex, Hex)> {
        // The viewer is above every layer, so a higher layer is always in front.
        self.layers.iter().find_map(|layer| Some((*layer, self.pick_on(*layer, projection, position)?)))
    }

    /// The nearest hex of one layer at `position`, whatever other layers are in front of it.
    pub fn pick_on(&self, layer: LayerIndex, projection: &Projection, position: Point) -> Option<Hex> {
        let relief = Relief::new(self, layer);
        let lift = Vec3::Z * self.lift(layer);
        let in_picture = |place: Vec3| projection.project(place + lift) - position.extend(0.0);
        let mut sites = FxHashMap::default();
        let mut nearest: Option<(f32, Hex)> = None;
        for hex in self.hexes_along_ray(layer, projection, position) {
            let sites = neighbourhood(hex, |hex| *sites.entry(hex).or_insert_with(|| relief.site(hex)));
            let triangles = HexShape::of(&relief, &sites).triangles(hex);
            let faces = triangles
                .into_iter()
                .filter_map(|(corners, meant)| Some((nearness_at_origin(corners.map(in_picture))?, meant)));
            let object = self.object_middle(layer, &sites[CENTRE]).map(in_picture);
            let object = object.filter(|middle| middle.truncate().length() <= OBJECT_RADIUS);
            for (nearness, meant) in
                faces.chain(object.map(|middle| (middle.z + Vertex::UPRIGHT_ADVANCE, hex)))
            {
                if nearest.is_none_or(|(best, _)| nearness > best) {
                    nearest = Some((nearness, meant));
                }
            }
        }
        nearest.map(|(_, hex)| hex)
    }

    /// The hexes near which the line of sight passes while it is between the top and the bottom of a layer.
    fn hexes_along_ray(&self, layer: LayerIndex, projection: &Projection, position: Point) -> Vec<Hex> {
        let [bottom, top] = self.span(layer);
        let top = top.max(self.ground(layer) + UPRIGHT_LIFT + OBJECT_RADIUS);
        let [entry, exit] = [top, bottom].map(|height| projection.point_at(position, height));
        let steps = entry.distance(exit).ceil() as usize + 1;
        let grid = self.map.grid();
        let mut seen = FxHashSet::default();
        let mut hexes = Vec::new();
        for step in 0..=steps {
            let under = grid.layout().hex_at(entry.lerp(exit, step as f32 / steps as f32));
            hexes.extend(
                under.range(1).filter(|hex| seen.insert(*hex) && self.block.coord(grid, *hex).is_some()),
            );
        }
        hexes
    }

    /// The middle of the picture of the objects on a hex, if the viewer sees any.
    fn object_middle(&self, layer: LayerIndex, site: &Site) -> Option<Vec3> {
        let map = &self.map;
        let objects = map.objects.at(site.at);
        if objects.is_empty() {
            return None;
        }
        let mut scene = Scene::new(map, layer, ShowThrough::NONE);
        scene.options.viewer = self.viewer.as_ref();
        let has_object = objects.iter().any(|object| object.class != Class::Label && scene.shows(object));
        has_object.then(|| map.grid().layout().centre(site.hex).extend(site.height + UPRIGHT_LIFT))
    }
}
