-- Carves a maze in the area, with one way between any two of its cells.
-- @for pass command
-- @value loops 0.05 0..1 The share of the remaining walls that are opened as well
-- @value floor "finished_cavern" The state of its passages
local inside = area:shrink(1)
local carved = map:hexes()

local function carve(column, row)
	carved:add(column, row)
	map:set(layer, "state", column, row, values.floor)
end

-- Cells lie two hexes apart, and the hex between two cells is a wall or a door.
local first_column, first_row = dice.pick(inside, "first")
if not first_column then return end
map:fill(layer, "state", area, "solid_rock")
carve(first_column, first_row)

local trail = { { first_column, first_row } }
while #trail > 0 do
	local column, row = table.unpack(trail[#trail])
	local has_moved = false
	for _, direction in dice.shuffle({ 1, 2, 4, 5 }, "turn", column, row) do
		local next_column, next_row = map:neighbour(column, row, direction, 2)
		if next_column and inside:has(next_column, next_row) then
			local is_new = not carved:has(next_column, next_row)
			if is_new or dice.roll("loop", column, row, direction) < values.loops then
				carve(map:neighbour(column, row, direction))
			end
			if is_new then
				carve(next_column, next_row)
				table.insert(trail, { next_column, next_row })
				has_moved = true
				break
			end
		end
	end
	if not has_moved then table.remove(trail) end
end
