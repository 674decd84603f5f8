-- Puts stone piers under the open halls of a map that was made without them.
-- @title Add stone piers
-- @value spacing 3 2..8 The least distance between two piers
for _, floor in map:layers() do
	local free = map:find(floor, "hollow"):shrink(2) * map:find(floor, "terrain", "cavern") * area
	free -= map:find(floor, "extras", "stone_pier"):grow(values.spacing - 1)
	for column, row in free:copy() do
		if free:has(column, row) then
			map:set(floor, "extras", column, row, "+stone_pier")
			free -= map:disc(column, row, values.spacing - 1)
		end
	end
end
