//! Which of a recipe's fields read which, and so the order in which they are computed.
//!
//! A field may read any other, wherever that stands in the list, but no field may come to read itself.

use super::Field;
use crate::generate::formula::Expression;
use crate::id::Id;

/// Fields that each read the next. The last is the first again.
#[derive(Debug, thiserror::Error)]
#[error("fields read one another in a circle: {}", path.iter().map(Id::as_str).collect::<Vec<_>>().join(" → "))]
pub(in crate::generate) struct FieldCircle {
    /// The position in the recipe of the first field of the path.
    pub first: usize,
    path: Vec<Id>,
}

#[derive(Debug, Default)]
pub(in crate::generate) struct FieldGraph {
    pub ids: Vec<Id>,
    /// The expressions that each field reads, with the names of their parameters.
    pub inputs: Vec<Vec<(&'static str, Expression)>>,
    /// The positions of the fields that each field reads.
    pub sources: Vec<Vec<usize>>,
    /// Whether each field is made of noise alone, and so is a function of position.
    pub is_noise: Vec<bool>,
    /// Whether each field reads a layer or a region, itself or through other fields.
    pub reads_layers: Vec<bool>,
    /// Every field comes after those that it reads.
    pub order: Vec<usize>,
}

impl FieldGraph {
    /// A formula that cannot be read, and a name that is no field's, count as reading nothing.
    pub fn new(fields: &[Field]) -> Result<Self, FieldCircle> {
        let ids: Vec<_> = fields.iter().map(|field| field.id().clone()).collect();
        let inputs: Vec<_> = fields.iter().map(|field| field.inputs(&ids)).collect();
        let mut graph = Self { ids, is_noise: vec![false; fields.len()], ..Self::default() };
        graph.sources = inputs.iter().map(|inputs| graph.named_by(inputs)).collect();
        graph.inputs = inputs;
        for field in 0..fields.len() {
            graph.add_to_order(field, &mut Vec::new())?;
        }
        graph.reads_layers = vec![false; fields.len()];
        for &field in &graph.order {
            let mut parts = graph.inputs[field].iter().flat_map(|(_, input)| input.parts());
            graph.reads_layers[field] = graph.sources[field].iter().any(|source| graph.reads_layers[*source])
                || parts.any(|part| {
                    matches!(part, Expression::Layer(..) | Expression::Walk(..) | Expression::Regions(_))
                });
            let reads_only_noise = graph.sources[field].iter().all(|source| graph.is_noise[*source]);
            graph.is_noise[field] = fields[field].is_noise_kind() && reads_only_noise;
        }
        Ok(graph)
    }

    pub fn position(&self, id: &Id) -> Option<usize> {
        self.ids.iter().position(|known| known == id)
    }

    fn named_by(&self, inputs: &[(&'static str, Expression)]) -> Vec<usize> {
        inputs.iter().flat_map(|(_, input)| input.fields()).filter_map(|id| self.position(id)).collect()
    }

    /// `readers` are the fields that are waiting for this one, from the outermost in.
    fn add_to_order(&mut self, field: usize, readers: &mut Vec<usize>) -> Result<(), FieldCircle> {
        if self.order.contains(&field) {
            return Ok(());
        }
        if let Some(start) = readers.iter().position(|reader| *reader == field) {
            let path =
                readers[start..].iter().chain([&field]).map(|field| self.ids[*field].clone()).collect();
            return Err(FieldCircle { first: field, path });
        }
        readers.push(field);
        for source in self.sources[field].clone() {
            self.add_to_order(source, readers)?;
        }
        readers.pop();
        self.order.push(field);
        Ok(())
    }

    /// The fields that must be computed for `inputs`, in order. The sources of a field for which `is_ready` holds are
    /// not needed, and nor are those of plain noise.
    pub fn needed_for(
        &self,
        inputs: &[(&'static str, Expression)],
        is_ready: impl Fn(usize) -> bool,
    ) -> Vec<usize> {
        let mut is_needed = vec![false; self.ids.len()];
        for field in self.named_by(inputs) {
            is_needed[field] = true;
        }
        for &field in self.order.iter().rev() {
            if is_needed[field] && !self.is_noise[field] && !is_ready(field) {
                for &source in &self.sources[field] {
                    is_needed[source] = true;
                }
            }
        }
        self.order.iter().copied().filter(|field| is_needed[*field]).collect()
    }

    /// Every part of `inputs`, and of the formulas of all the fields that they come to read.
    pub fn all_parts<'a>(&'a self, inputs: &'a [(&'static str, Expression)]) -> Vec<&'a Expression> {
        let of_fields = self.needed_for(inputs, |_| false).into_iter().flat_map(|field| &self.inputs[field]);
        inputs.iter().chain(of_fields).flat_map(|(_, input)| input.parts()).collect()
    }
}
