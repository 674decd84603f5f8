//! The state that the functions of the API share during one run, and the checks of what a script may read and change.
//!
//! No function holds a borrow of the map while the script's own code runs.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use mlua::{FromLuaMulti, IntoLuaMulti, Lua, Result, Table, Value};

use super::arguments::{self, check_limit, unknown, whole};
use super::budget::Budget;
use super::object_index::ObjectIndex;
use crate::file::limits::KINDS;
use crate::grid::{CHUNK_SIDE, Coord, Grid};
use crate::id::{Id, PlayerId};
use crate::map::{LayerIndex, Map, Plane};
use crate::rules::Rules;
use crate::script::{Access, Inputs, Output, ScriptError};

pub(super) struct Host {
    map: RefCell<Map>,
    pub grid: Grid,
    pub rules: Arc<Rules>,
    pub inputs: Inputs,
    /// The id of [`Inputs::layer`], or none.
    pub own_layer: Id,
    /// The index of the map's objects, which is made when it is first needed.
    object_index: RefCell<Option<ObjectIndex>>,
    pub budget: Rc<Budget>,
    pub output: RefCell<Output>,
}

impl Host {
    pub fn new(map: Map, inputs: Inputs, budget: Budget) -> Self {
        Self {
            grid: map.grid(),
            rules: Arc::clone(map.rules()),
            own_layer: inputs.layer.map_or(Id::NONE, |layer| map.layer(layer).id().clone()),
            object_index: RefCell::default(),
            map: RefCell::new(map),
            inputs,
            budget: Rc::new(budget),
            output: RefCell::default(),
        }
    }

    /// Puts a function that uses this host into `table`.
    pub fn define<Arguments: FromLuaMulti, Results: IntoLuaMulti>(
        self: &Rc<Self>,
        lua: &Lua,
        table: &Table,
        name: &str,
        function: impl Fn(&Lua, &Rc<Self>, Arguments) -> Result<Results> + 'static,
    ) -> Result<()> {
        let host = Rc::clone(self);
        table.raw_set(name, lua.create_function(move |lua, arguments| function(lua, &host, arguments))?)
    }

    pub fn map(&self) -> Ref<'_, Map> {
        self.map.borrow()
    }

    /// The map, for a change to `layer`, or with `None` to something that belongs to no one layer.
    pub fn map_to_change(&self, layer: Option<LayerIndex>) -> Result<RefMut<'_, Map>> {
        match self.inputs.access {
            Access::ReadOnly => Err(ScriptError::ReadOnly.into()),
            Access::OneLayer { .. } if layer.is_none() || layer != self.inputs.layer => {
                Err(ScriptError::NotOwnLayer.into())
            }
            Access::OneLayer { .. } | Access::Everything => Ok(self.map.borrow_mut()),
        }
    }

    pub fn may_read(&self, layer: LayerIndex) -> bool {
        match &self.inputs.access {
            Access::OneLayer { readable } => Some(layer) == self.inputs.layer || readable.contains(&layer),
            Access::ReadOnly | Access::Everything => true,
        }
    }

    /// The layer that `value` names.
    pub fn layer(&self, value: &Value) -> Result<LayerIndex> {
        let map = self.map();
        if let Some(name) = value.as_string() {
            // Most scripts spell the id as the map does, and then it need not be copied.
            let name = name.as_bytes();
            let found = map.indexed_layers().find(|(_, layer)| layer.id().as_str().as_bytes() == &*name);
            if let Some((index, _)) = found {
                return Ok(index);
            }
        }
        let id = arguments::id(value, "the layer")?;
        let known = map.layers().iter().map(|layer| layer.id().as_str());
        map.layer_index(&id).ok_or_else(|| unknown("layer", id.as_str(), known))
    }

    pub fn check_readable(&self, layer: LayerIndex) -> Result<LayerIndex> {
        if self.may_read(layer) {
            Ok(layer)
        } else {
            Err(ScriptError::UnreadableLayer(self.layer_id(layer)).into())
        }
    }

    pub fn readable_layer(&self, value: &Value) -> Result<LayerIndex> {
        self.check_readable(self.layer(value)?)
    }

    pub fn layer_index(&self, id: &Id) -> Option<LayerIndex> {
        self.map().layer_index(id)
    }

    pub fn object_index(&self) -> RefMut<'_, ObjectIndex> {
        RefMut::map(self.object_index.borrow_mut(), |index| {
            index.get_or_insert_with(|| ObjectIndex::of(&self.map()))
        })
    }

    /// Drops the index after a change to the objects that did not go through it.
    pub fn forget_object_index(&self) {
        self.object_index.take();
    }

    pub fn layer_id(&self, layer: LayerIndex) -> Id {
        self.map().layer(layer).id().clone()
    }

    /// The hex at a column and a row, or `None` if that is off the map.
    #[inline]
    pub fn coord_if_on_map(&self, column: &Value, row: &Value) -> Result<Option<Coord>> {
        let (column, row) = (whole(column, "the column")?, whole(row, "the row")?);
        let at = u32::try_from(column).ok().zip(u32::try_from(row).ok()).map(Coord::from);
        Ok(at.filter(|at| self.grid.contains(*at)))
    }

    #[inline]
    pub fn coord(&self, column: &Value, row: &Value) -> Result<Coord> {
        if let Some(at) = self.coord_if_on_map(column, row)? {
            return Ok(at);
        }
        let last = Coord::new(self.grid.width() - 1, self.grid.height() - 1);
        Err(ScriptError::OffMap { column: whole(column, "the column")?, row: whole(row, "the row")?, last }
            .into())
    }

    /// The player that `value` names, or nobody for "none".
    pub fn player(&self, value: &Value) -> Result<PlayerId> {
        let id = PlayerId::from(arguments::id(value, "the owner")?);
        if !id.is_none() {
            self.budget.spend(self.map().metadata().players.len() / 8)?;
            self.map().require_player(&id).map_err(ScriptError::from)?;
        }
        Ok(id)
    }

    pub fn chunk_count(&self) -> usize {
        (self.grid.width().div_ceil(CHUNK_SIDE) * self.grid.height().div_ceil(CHUNK_SIDE)) as usize
    }

    /// Charges for the kinds of hex that `map` has gained since it had `count_before`.
    pub fn count_new_kinds(&self, lua: &Lua, map: &Map, count_before: usize) -> Result<()> {
        const KIND_BYTES: usize = 500;
        for kind in &map.kinds()[count_before..] {
            let names: usize = Plane::ALL.iter().map(|plane| kind.content[*plane].as_str().len()).sum();
            self.budget.keep(lua, KIND_BYTES + names)?;
        }
        check_limit(map.kinds().len(), &KINDS)
    }
}
