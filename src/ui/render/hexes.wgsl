// Draws a whole layer as one triangle. Each pixel finds its hex and composites that hex's stack of tiles, or
// reads a plain colour when hexes are too small for detail. `shared_gpu_state.rs` puts the constants in front of this.

struct View {
    // The point of the map, in hex radii, that lies at the pixel `pane_centre`.
    centre: vec2<f32>,
    pane_centre: vec2<f32>,
    size: vec2<i32>,
    // A hex's radius in pixels.
    radius: f32,
    // How much of the colour comes from the stacks, and how strong the grid is.
    detail: f32,
    grid: f32,
    pointy: u32,
    shifts_odd: u32,
    linear_target: u32,
    // The level of the pyramid of plain colour that its texture begins with.
    first_level: u32,
    padding_a: u32,
    padding_b: u32,
    padding_c: u32,
    // How far the picture goes before it repeats, along an axis that wraps.
    period: vec2<f32>,
    // This field is as `SlotMapping` in `stack_texture.rs` describes.
    first_chunk: vec2<u32>,
    // One bit for each slot of the window of stacks: whether it holds the chunk in view.
    ready: array<vec4<u32>, 2>,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var stacks: texture_2d<u32>;
@group(0) @binding(2) var plain: texture_2d<f32>;
@group(0) @binding(3) var atlas: texture_2d_array<f32>;
@group(0) @binding(4) var smooth_sampler: sampler;

const SQRT_3: f32 = 1.7320508;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4<f32>(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

// A flat-topped grid is a pointy-topped one with its axes swapped.
fn upright(point: vec2<f32>) -> vec2<f32> {
    return select(point.yx, point, view.pointy == 1u);
}

struct Place {
    coord: vec2<i32>,
    // From the hex's centre, in radii.
    offset: vec2<f32>,
    on_map: bool,
}

fn locate(map_point: vec2<f32>) -> Place {
    let point = upright(map_point);
    let r = point.y / 1.5;
    let cube = vec3<f32>(point.x / SQRT_3 - r / 2.0, r, -point.x / SQRT_3 - r / 2.0);
    var hex = round(cube);
    let error = abs(hex - cube);
    if error.x > error.y && error.x > error.z {
        hex.x = -hex.y - hex.z;
    } else if error.y > error.z {
        hex.y = -hex.x - hex.z;
    }
    let row = i32(hex.y);
    let along = vec2<i32>(i32(hex.x) + ((row + 1 - i32(view.shifts_odd)) >> 1u), row);
    let unwrapped = select(along.yx, along, view.pointy == 1u);
    let turns = vec2<i32>(floor((vec2<f32>(unwrapped) + 0.5) / vec2<f32>(view.size)));
    let coord = select(unwrapped, unwrapped - turns * view.size, view.period > vec2<f32>(0.0));
    let centre = vec2<f32>(SQRT_3 * (hex.x + hex.y / 2.0), 1.5 * hex.y);
    return Place(coord, upright(point - centre), all(coord >= vec2<i32>(0)) && all(coord < view.size));
}

fn plain_texel(point: vec2<f32>) -> vec4<f32> {
    let place = locate(point);
    return textureLoad(plain, clamp(place.coord, vec2<i32>(0), view.size - 1), 0) * f32(place.on_map);
}

fn plain_colour(point: vec2<f32>) -> vec4<f32> {
    if view.radius >= 1.5 {
        let wide = vec2<f32>(0.375, 0.125) / view.radius;
        let tall = vec2<f32>(-wide.y, wide.x);
        let sum = plain_texel(point + wide) + plain_texel(point - wide) + plain_texel(point + tall)
            + plain_texel(point - tall);
        return sum / 4.0;
    }
    let stagger = vec2<f32>(select(-0.25, 0.25, view.shifts_odd == 1u), 0.0);
    let unwrapped = upright(upright(point) / vec2<f32>(SQRT_3, 1.5) - stagger) + 0.5;
    let size = vec2<f32>(view.size);
    let wrapped = clamp(fract(unwrapped / size) * size, vec2<f32>(0.5), size - 0.5);
    let texel = select(unwrapped, wrapped, view.period > vec2<f32>(0.0));
    let level = max(log2(1.0 / (1.6 * view.radius)) - f32(view.first_level), 0.0);
    let whole = vec2<f32>(textureDimensions(plain) << vec2<u32>(view.first_level));
    let colour = textureSampleLevel(plain, smooth_sampler, texel / whole, level);
    return colour * f32(all(texel >= vec2<f32>(0.0)) && all(texel <= vec2<f32>(view.size)));
}

// Where a hex's stack lies in the window.
fn seat(coord: vec2<i32>) -> vec2<u32> {
    let whole_chunks = (vec2<u32>(view.size) + CHUNK_SIDE - 1u) / CHUNK_SIDE * CHUNK_SIDE;
    let past_seam = vec2<u32>(coord) / CHUNK_SIDE < view.first_chunk;
    return (vec2<u32>(coord) + select(vec2<u32>(0u), whole_chunks, past_seam)) % WINDOW_SIDE;
}

fn is_ready(coord: vec2<i32>) -> bool {
    let slots = seat(coord) / CHUNK_SIDE;
    let slot = slots.y * (WINDOW_SIDE / CHUNK_SIDE) + slots.x;
    return (view.ready[slot / 128u][slot / 32u % 4u] >> (slot % 32u) & 1u) == 1u;
}

fn unpack_light(bits: u32) -> vec3<f32> {
    let differences = (vec2<f32>(vec2<u32>(bits >> 5u & 31u, bits & 31u)) - 16.0) / 28.0;
    return f32(bits >> 10u & 63u) / 40.0 + vec3<f32>(differences.x, 0.0, differences.y);
}

// The words are packed and blended as `art/shading.rs` describes.
fn shading_at(words: vec4<u32>, offset: vec2<f32>) -> vec3<f32> {
    let side = select(words.z, words.y, offset.x < 0.0);
    let near = select(16u, 0u, offset.y < 0.0);
    let across = abs(offset.x) / SQRT_3;
    let along = abs(offset.y);
    let other = select(side >> (16u - near), words.x >> near, along > across);
    let bump = max(1.0 - dot(offset, offset) / 0.75, 0.0);
    let mean = unpack_light(words.w >> 16u);
    return mean + (unpack_light(side >> near) - mean) * (across + min(along, across))
        + (unpack_light(other) - mean) * abs(along - across) + (unpack_light(words.w) - mean) * bump * bump;
}

// Entries are packed as `art/tile_stack.rs` describes.
fn stack_colour(place: Place) -> vec4<f32> {
    let texel = seat(place.coord);
    let level = clamp(log2(TILE_RADIUS / view.radius) - 0.4, 0.0, LAST_LEVEL);
    let margin = 0.5 * exp2(ceil(level));
    let in_tile = clamp(place.offset * TILE_RADIUS + TILE_SIDE / 2.0, vec2(margin), vec2(TILE_SIDE - margin));
    let atlas_size = vec2<f32>(textureDimensions(atlas));
    var colour = vec4<f32>(0.0);
    let first = texel.x * TEXELS_PER_STACK;
    var banks = textureLoad(stacks, vec2<u32>(first + 4u, texel.y), 0);
    let shading = shading_at(textureLoad(stacks, vec2<u32>(first + 5u, texel.y), 0), upright(place.offset));
    for (var part = 0u; part < 4u; part++) {
        var entries = textureLoad(stacks, vec2<u32>(first + part, texel.y), 0);
        var bank = banks.x;
        banks = banks.yzwx;
        for (var left = 4u; left > 0u; left--) {
            let entry = entries.x;
            if entry == 0u {
                return colour;
            }
            entries = entries.yzwx;
            let slot = (bank & 63u) * BANK_SLOTS + (entry >> 20u) - 1u;
            let light = select(vec3<f32>(1.0), shading, (bank & 128u) != 0u);
            bank >>= 8u;
            let row = slot / PAGE_COLUMNS;
            let corner = vec2<f32>(f32(slot % PAGE_COLUMNS), f32(row % PAGE_ROWS)) * TILE_SIDE;
            let tint = vec3<f32>(vec3<u32>(entry >> 13u & 127u, entry >> 6u & 127u, entry & 63u));
            let tile = textureSampleLevel(atlas, smooth_sampler, (corner + in_tile) / atlas_size, row / PAGE_ROWS, level);
            colour = tile * vec4<f32>(light * tint / vec3<f32>(127.0, 127.0, 63.0), 1.0) + colour * (1.0 - tile.a);
        }
    }
    return colour;
}

fn detailed_colour(place: Place, point: vec2<f32>) -> vec4<f32> {
    let colour = stack_colour(place);
    let offset = upright(place.offset);
    let slanted = dot(abs(offset), vec2<f32>(0.5, SQRT_3 / 2.0));
    let to_edge = (SQRT_3 / 2.0 - max(abs(offset.x), slanted)) * view.radius;
    if to_edge >= 1.0 {
        return colour;
    }
    let outwards = sign(offset) * select(vec2<f32>(1.0, 0.0), vec2<f32>(0.5, SQRT_3 / 2.0), slanted > abs(offset.x));
    if !locate(point + upright(outwards) / view.radius).on_map {
        return colour * to_edge;
    }
    let dark = dot(colour.rgb, vec3<f32>(0.3, 0.6, 0.1)) < 0.27;
    let strength = view.grid * (1.0 - to_edge) * select(0.17, 0.06, dark);
    return mix(colour, vec4<f32>(vec3<f32>(f32(dark)), 1.0), strength);
}

@fragment
fn fragment(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let point = view.centre + (pixel.xy - view.pane_centre) / view.radius;
    let place = locate(point);
    var colour = vec4<f32>(0.0);
    var detail = view.detail;
    if detail > 0.0 && place.on_map {
        if is_ready(place.coord) {
            colour = detailed_colour(place, point) * detail;
        } else {
            detail = 0.0;
        }
    }
    if detail < 1.0 {
        colour += plain_colour(point) * (1.0 - detail);
    }
    // A wrapping map is bright once, around the pane's centre, and dim where it repeats.
    let from_centre = abs(point - place.offset - view.centre);
    if any((view.period > vec2<f32>(0.0)) & (from_centre > view.period / 2.0)) {
        colour *= 0.45;
    }
    if view.linear_target == 1u {
        return vec4<f32>(pow(colour.rgb, vec3<f32>(2.2)), colour.a);
    }
    return colour;
}
