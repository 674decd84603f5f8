-- No player may start within 6 hexes of the vault.
-- @for validator
local vault = map:region("vault")
if vault then
	local too_near = vault:grow(6)
	for _, start in map:objects({ class = "start", within = too_near }) do
		report.warning("This start is within 6 hexes of the vault", "surface", start.column, start.row)
	end
end
