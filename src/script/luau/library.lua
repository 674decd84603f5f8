-- Replaces the parts of Luau's library that would differ between machines, or do much work in one step.
-- This file is not rewritten, so its own loops over tables follow Luau's order, on which no result may depend.

local host = ...
local spend, caught, pow = host.spend, host.caught, math.pow
local raw = {
	next = next,
	pcall = pcall,
	resume = coroutine.resume,
	setmetatable = setmetatable,
	tostring = tostring,
	format = string.format,
	sort = table.sort,
	concat = table.concat,
}

-- What a script cannot have

local function refuse(library, names, reason)
	for _, name in string.split(names, " ") do
		local function fail()
			error(`a script cannot use {name}: {reason}`, 0)
		end
		library[name] = raw.setmetatable({}, { __index = fail, __call = fail, __metatable = false })
	end
end

refuse(_G, "io os require dofile loadfile package", "it has no files, network or clock")
refuse(_G, "debug load loadstring getfenv setfenv newproxy gcinfo collectgarbage", "it runs in a sandbox")
refuse(math, "random randomseed noise", "use `dice` or `noise`, which give the same map for the same seed")
refuse(string, "pack packsize unpack", "its result depends on the machine")
refuse(table, "foreach foreachi", "use a `for` loop")

-- Arithmetic

local exponent
__power = raw.setmetatable({}, {
	__metatable = false,
	-- `a ^ __power ^ b` is evaluated from the right, so the first call gets b and the second gets a.
	__pow = function(left, right)
		if rawequal(left, __power) then
			exponent = right
			return left
		end
		return if exponent == 2 then left * left else pow(left, exponent)
	end,
})

-- A C++ compiler may fuse the multiplication and the addition of Luau's own two, which changes the last bit.
function math.lerp(from, to, share)
	return if share == 1 then to else from + (to - from) * share
end

function math.map(value, from_low, from_high, to_low, to_high)
	return to_low + (value - from_low) * (to_high - to_low) / (from_high - from_low)
end

-- Text without addresses

local HAS_ADDRESS = { table = true, ["function"] = true, thread = true }

function tostring(value)
	if HAS_ADDRESS[type(value)] then
		local metatable = getmetatable(value)
		if type(metatable) ~= "table" or rawget(metatable, "__tostring") == nil then
			return type(value)
		end
	end
	return raw.tostring(value)
end

function string.format(format, ...)
	local values = table.pack(...)
	for index = 1, values.n do
		local value = values[index]
		if HAS_ADDRESS[type(value)] or type(value) == "userdata" then
			values[index] = tostring(value)
		elseif value ~= value then
			-- Processors disagree on the sign of "not a number".
			values[index] = math.abs(value)
		end
	end
	return raw.format(format, table.unpack(values, 1, values.n))
end

-- Tables in a fixed order

local KEY_RANKS = { number = 1, string = 2, boolean = 3 }

local function rank_of(key)
	return KEY_RANKS[type(key)]
		or error("a table whose keys are tables, sets or functions has no fixed order; keep a list beside it", 0)
end

local function is_before(key, other)
	if type(key) ~= type(other) then
		return rank_of(key) < rank_of(other)
	end
	return if type(key) == "boolean" then other and not key else key < other
end

local function check_table(value, name)
	if type(value) ~= "table" then
		error(`{name} needs a table, but was given {tostring(value)}`, 0)
	end
end

function next(entries, previous)
	check_table(entries, "next")
	local found = nil
	for key in raw.next, entries do
		rank_of(key)
		if (previous == nil or is_before(previous, key)) and (found == nil or is_before(key, found)) then
			found = key
		end
	end
	if found == nil then
		return nil
	end
	return found, rawget(entries, found)
end

function pairs(entries)
	check_table(entries, "pairs")
	local keys, count, first_type, is_mixed = {}, 0, nil, false
	for key in raw.next, entries do
		count += 1
		keys[count] = key
		first_type = first_type or type(key)
		is_mixed = is_mixed or type(key) ~= first_type or first_type ~= "number" and first_type ~= "string"
	end
	if is_mixed then
		rank_of(keys[1])
	end
	raw.sort(keys, if is_mixed then is_before else nil)
	local index = 0
	return function()
		while index < count do
			index += 1
			local value = rawget(entries, keys[index])
			if value ~= nil then
				return keys[index], value
			end
		end
		return nil
	end
end

-- Every `for … in` loop of a script passes its expressions through this.
function __each(source, state, control)
	if source == next and control == nil then
		return pairs(state)
	end
	if type(source) == "table" then
		local metatable = getmetatable(source)
		if type(metatable) == "table" and rawget(metatable, "__iter") then
			return __each(metatable.__iter(source))
		elseif type(metatable) ~= "table" or not rawget(metatable, "__call") then
			return pairs(source)
		end
	end
	return source, state, control
end

function setmetatable(value, metatable)
	if type(metatable) == "table" and rawget(metatable, "__mode") ~= nil then
		error("a script cannot use weak tables, since what they hold depends on the machine", 0)
	end
	return raw.setmetatable(value, metatable)
end

-- Catching errors

local function finish(is_ok, ...)
	if is_ok then
		return true, ...
	end
	return false, caught((...))
end

function pcall(...)
	return finish(raw.pcall(...))
end

function coroutine.resume(...)
	return finish(raw.resume(...))
end

function xpcall(work, handler, ...)
	local results = table.pack(pcall(work, ...))
	if results[1] then
		return table.unpack(results, 1, results.n)
	end
	return false, handler(results[2])
end

-- Functions that take steps by the size of their work

local function size(value)
	if type(value) == "table" or type(value) == "string" then
		return rawlen(value)
	end
	return math.abs(tonumber(value) or 0)
end

local function charge(library, names, steps_of)
	for _, name in string.split(names, " ") do
		local work = library[name]
		library[name] = function(...)
			local steps = steps_of(...)
			if steps >= 1 then
				spend(steps)
			end
			return work(...)
		end
	end
end

charge(table, "sort", function(list)
	return size(list) * 4
end)
charge(table, "concat find clone clear create maxn", function(list)
	return size(list) / 8
end)
charge(table, "insert remove", function(list, position)
	return if type(position) == "number" then math.abs(size(list) - position) / 32 else 0
end)
charge(table, "move", function(_, first, last)
	return math.max(0, (tonumber(last) or 0) - (tonumber(first) or 0)) / 4
end)
charge(string, "lower upper reverse", function(text)
	return size(text) / 32
end)
charge(string, "rep", function(text, count)
	return math.min(size(text) * size(count) / 32, 1e6)
end)
charge(string, "find match gmatch gsub split", function(text, pattern)
	return string.len(text or "") * string.len(pattern or ",") / 256
end)

-- Printing

local MAX_SHOWN = 100

-- A table shows what it holds, to a depth of three.
local function show(value, depth)
	if type(value) == "string" and depth > 0 then
		return `"{value}"`
	elseif type(value) ~= "table" or tostring(value) ~= "table" then
		return tostring(value)
	elseif depth > 2 then
		return "{…}"
	end
	local parts = {}
	for key, item in pairs(value) do
		if #parts == MAX_SHOWN then
			table.insert(parts, "…")
			break
		end
		local prefix = if key == #parts + 1 then "" else tostring(key) .. " = "
		table.insert(parts, prefix .. show(item, depth + 1))
	end
	return "{" .. raw.concat(parts, ", ") .. "}"
end

function print(...)
	local values = table.pack(...)
	for index = 1, values.n do
		values[index] = show(values[index], 0)
	end
	host.print(raw.concat(values, " ", 1, values.n))
end

-- Makes an iterator over hexes from a list of columns and rows.
function host.each_hex(list_of)
	return function(...)
		local list, index = list_of(...), -1
		return function()
			index += 2
			return list[index], list[index + 1]
		end
	end
end
