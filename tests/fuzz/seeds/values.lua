-- Fills a disc.
-- @title Fill a disc
-- @for pass command
-- @value radius 2 1..6 How wide it is
-- @value share 0.5 0..1 How much of it is filled
-- @value flooded true Whether it is wet
-- @value ground "hills" Its terrain
local disc = map:disc(2, 1, values.radius):filter(function(column, row)
	return dice.roll(column, row) < values.share
end)
map:fill(layer, "terrain", disc, if values.flooded then "lake" else values.ground)
