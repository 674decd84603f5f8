//! Computes fields and formulas: a number for every hex.
//!
//! Every operation takes time in proportion to the number of hexes, whatever its radius. All values are finite. The
//! arithmetic is exact to the last bit on every machine, and sines and angles come from `libm` for that reason.
//!
//! A field is computed anew for each pass that reads it, from the layers as they then are. The world keeps two kinds:
//! shapes, so that they are the same on every layer, and fields that read no layer, to save time.

mod faults;
mod geometry;
mod layer_tests;
mod operations;
mod shapes;
mod warping;

use std::sync::Arc;

pub(super) use operations::{FAR, distances_to, thickened};
pub(super) use shapes::direction_at;

use super::formula::{Expression, Function, LayerName};
use super::layer_draft::LayerDraft;
use super::recipe::{Field, RecipeItem};
use super::sampling::SiteValues;
use super::world_context::WorldContext;
use crate::error::Cancelled;
use crate::map::LayerIndex;
use crate::progress::Progress;

/// Whether a value counts as true, and so whether its hex belongs to a set.
#[inline]
pub(super) fn holds(value: f32) -> bool {
    value > 0.0
}

/// The values of the named inputs of a pass or a field. An input that is left empty has none.
#[derive(Default)]
pub(super) struct InputValues(Vec<(&'static str, Arc<SiteValues>)>);

impl InputValues {
    pub fn get(&self, name: &str) -> Option<&Arc<SiteValues>> {
        self.0.iter().find(|(known, _)| *known == name).map(|(_, values)| values)
    }

    /// The values of each field in a parameter that lists several.
    pub fn all(&self, name: &str) -> impl Iterator<Item = &Arc<SiteValues>> {
        self.0.iter().filter(move |(known, _)| *known == name).map(|(_, values)| values)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&'static str, &mut Arc<SiteValues>)> {
        self.0.iter_mut().map(|(name, values)| (*name, values))
    }
}

/// Computes values as one layer sees them at one moment.
pub(super) struct FieldReader<'a> {
    world: &'a WorldContext<'a>,
    /// Each layer of the map. A layer that another thread is working on is `None`, and the schedule ensures that no
    /// such layer is read.
    layers: &'a [Option<&'a LayerDraft>],
    own_layer: LayerIndex,
    progress: &'a Progress,
    /// The values of the fields that have been computed, by their positions in the recipe.
    fields: Vec<Option<Arc<SiteValues>>>,
}

impl<'a> FieldReader<'a> {
    pub fn new(
        world: &'a WorldContext<'a>,
        layers: &'a [Option<&'a LayerDraft>],
        own_layer: LayerIndex,
        progress: &'a Progress,
    ) -> Self {
        let fields = world.shared_fields.iter().map(|shape| shape.get().cloned()).collect();
        Self { world, layers, own_layer, progress, fields }
    }

    /// Computes the fields that read no layer and that more than one pass needs, and caches them in `world`.
    pub fn compute_shared_fields(
        world: &'a WorldContext<'a>,
        progress: &'a Progress,
    ) -> Result<(), Cancelled> {
        let graph = &world.checked.fields;
        let mut reader_counts = vec![0; graph.ids.len()];
        let generated = world.recipe.layers.iter().filter(|layer| !layer.kept);
        for pass in generated.flat_map(|layer| &layer.passes) {
            let inputs = pass.expressions(&graph.ids);
            for field in graph.needed_for(&inputs, |field| !graph.reads_layers[field]) {
                reader_counts[field] += 1;
            }
        }
        let shared: Vec<_> = (0..graph.ids.len())
            .filter(|field| !graph.reads_layers[*field] && reader_counts[*field] > 1)
            .collect();
        let inputs: Vec<_> =
            shared.iter().map(|field| ("", Expression::Field(graph.ids[*field].clone()))).collect();
        let values = Self::new(world, &[], LayerIndex::new(0), progress).read(&inputs)?;
        for (field, values) in shared.into_iter().zip(values.all("")) {
            // A pass may have drawn the same shape meanwhile.
            let _ = world.shared_fields[field].set(Arc::clone(values));
        }
        Ok(())
    }

    pub fn read(&mut self, inputs: &[(&'static str, Expression)]) -> Result<InputValues, Cancelled> {
        self.read_in(self.world, inputs)
    }

    /// The same as [`FieldReader::read`], but `inputs` themselves follow the symmetry of `world`. Fields always follow
    /// the recipe's.
    pub fn read_in(
        &mut self,
        world: &'a WorldContext<'a>,
        inputs: &[(&'static str, Expression)],
    ) -> Result<InputValues, Cancelled> {
        let graph = &self.world.checked.fields;
        for number in graph.needed_for(inputs, |field| self.fields[field].is_some()) {
            if self.fields[number].is_none() {
                self.fields[number] = Some(self.compute_field(number)?);
            }
        }
        Self { world, fields: self.fields.clone(), ..*self }.evaluate_all(inputs)
    }

    fn evaluate_all(&self, inputs: &[(&'static str, Expression)]) -> Result<InputValues, Cancelled> {
        let values = inputs.iter().map(|(name, input)| Ok((*name, self.evaluate(input)?)));
        values.collect::<Result<_, _>>().map(InputValues)
    }

    /// Computes the recipe's field at position `number`. The fields that it reads must have been computed already.
    fn compute_field(&self, number: usize) -> Result<Arc<SiteValues>, Cancelled> {
        let world = self.world;
        let mesh = &world.mesh;
        let field = &world.recipe.fields[number];
        if world.checked.fields.is_noise[number] {
            self.progress.check_cancelled()?;
            return Ok(world.noise_field(field.id()).into());
        }
        let inputs = self.evaluate_all(&world.checked.fields.inputs[number])?;
        let input = |name| inputs.get(name).cloned().unwrap_or_else(|| self.constant(0.0).into());
        let dice = world.dice.named("fields").named(field.id().as_str()).with(field.roll().into());
        let values = match field {
            Field::Formula(_) => return Ok(input("value")),
            Field::Distance(_) => return Ok(input("to")),
            // These kinds are always noise.
            Field::Perlin(_) | Field::Simplex(_) | Field::Worley(_) | Field::Fractal(_) => self.constant(0.0),
            Field::Ridged(_) => {
                input("of").iter().map(|value| operations::limited(0.5 - 1.7 * value.abs())).collect()
            }
            Field::Warped(field) => warping::warped(world, &input("of"), field, dice),
            Field::Combined(field) => warping::combined(&input("of"), &input("with"), field),
            Field::Points(field) => shapes::points(world, field, &inputs, dice),
            Field::Line(field) => shapes::lines(world, field, &inputs, dice),
            Field::Ring(field) => shapes::ring(world, field, &input("around"), dice),
            Field::Faults(field) => faults::faults(world, field, dice),
            Field::Areas(_) => world.copied_from_first(operations::numbered_areas(mesh, &input("of"), dice)),
            Field::Picture(field) => geometry::picture(world, field),
            Field::Threshold(field) => {
                let values = if field.by_rank { operations::ranks(&input("of")).into() } else { input("of") };
                values.iter().map(|value| f32::from(*value >= field.level as f32)).collect()
            }
            Field::Remap(field) => operations::remapped(&input("of"), field),
            Field::Blur(field) => operations::blurred(mesh.grid, &input("of"), field.radius),
            Field::Grow(field) => {
                operations::grown(mesh, &input("of"), &self.constant(field.by.round() as f32))
            }
        };
        let values = Arc::new(values);
        if field.is_shape() {
            // Two layers may draw the same shape at once. A shape reads no layer, so both get the same values, and
            // either may be cached.
            let _ = world.shared_fields[number].set(Arc::clone(&values));
        }
        Ok(values)
    }

    fn constant(&self, value: f32) -> SiteValues {
        vec![value; self.world.mesh.sites().len()]
    }

    fn layer(&self, name: &LayerName) -> Option<&'a LayerDraft> {
        let own = self.layers[self.own_layer]?;
        self.layers[name.resolve(&own.kind_table, self.own_layer)?]
    }

    fn evaluate(&self, expression: &Expression) -> Result<Arc<SiteValues>, Cancelled> {
        self.progress.check_cancelled()?;
        let world = self.world;
        let values = match expression {
            Expression::Number(number) => self.constant(operations::limited(*number)),
            Expression::Field(id) => {
                let computed =
                    world.checked.fields.position(id).and_then(|number| self.fields[number].clone());
                return Ok(computed.unwrap_or_else(|| self.constant(0.0).into()));
            }
            Expression::Geometry(geometry) => geometry::values(world, *geometry),
            Expression::Layer(name, test) => match self.layer(name) {
                Some(layer) => layer_tests::hexes_passing(layer, test),
                None => self.constant(0.0),
            },
            Expression::Regions(ids) => layer_tests::hexes_of_regions(world, self.layers, ids),
            Expression::Walk(name, set) => {
                let start = self.layer(name).map_or(self.own_layer, |layer| layer.index);
                layer_tests::walking_distances(
                    &world.mesh,
                    self.layers,
                    &self.evaluate(set)?,
                    start,
                    self.own_layer,
                )
            }
            Expression::Not(set) => {
                self.evaluate(set)?.iter().map(|value| f32::from(!holds(*value))).collect()
            }
            Expression::Binary(operator, operands) => {
                let left = Arc::unwrap_or_clone(self.evaluate(&operands[0])?);
                if let Expression::Number(number) = operands[1] {
                    operations::applied(*operator, left, std::iter::repeat(operations::limited(number)))
                } else {
                    operations::applied(*operator, left, self.evaluate(&operands[1])?.iter().copied())
                }
            }
            Expression::Call(function, arguments) => {
                let arguments = arguments.iter().map(|argument| self.evaluate(argument));
                self.call(*function, &arguments.collect::<Result<Vec<_>, _>>()?)
            }
        };
        Ok(values.into())
    }

    /// Calls a built-in function of formulas. The parser has already checked the number of arguments.
    fn call(&self, function: Function, arguments: &[Arc<SiteValues>]) -> SiteValues {
        let mesh = &self.world.mesh;
        let first = &arguments[0];
        let each = |change: fn(f32) -> f32| first.iter().copied().map(change).collect();
        let pairs = |combine: fn(f32, f32) -> f32| {
            first.iter().zip(arguments[1].iter()).map(|(one, other)| combine(*one, *other)).collect()
        };
        match function {
            Function::Distance => distances_to(mesh, |site| holds(first[site])),
            Function::Grow => operations::grown(mesh, first, &arguments[1]),
            Function::Blur => operations::blurred(mesh.grid, first, arguments[1][0] as u32),
            Function::Rank => operations::ranks(first),
            Function::Min => pairs(f32::min),
            Function::Max => pairs(f32::max),
            Function::Abs => each(f32::abs),
            Function::Floor => each(f32::floor),
            Function::Sqrt => each(|value| value.max(0.0).sqrt()),
            Function::Sin => each(|degrees| libm::sin(f64::from(degrees).to_radians()) as f32),
            Function::If => {
                mesh.sites().map(|site| arguments[if holds(first[site]) { 1 } else { 2 }][site]).collect()
            }
        }
    }
}
