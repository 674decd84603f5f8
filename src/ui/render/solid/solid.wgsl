// Draws the meshes of the 3D view, as `solid/rasteriser.rs` does without a GPU. `pipelines.rs` puts the constants in front of this.

struct View {
    focus: vec3<f32>,
    // The empty space between two layers.
    gap: f32,
    // The axes of the picture, as `Projection` has them.
    right: vec3<f32>,
    is_pointy: u32,
    down: vec4<f32>,
    out: vec4<f32>,
    // What a distance along each axis is multiplied by to give clip coordinates.
    to_clip: vec4<f32>,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var atlas: texture_2d_array<f32>;
@group(0) @binding(2) var smooth_sampler: sampler;

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) colour: vec4<f32>,
    @location(2) tile_point: vec2<f32>,
    // The fields `tile`, `upright_size` and `joins_above`, from the lowest bits up.
    @location(3) fields: u32,
}

struct Instance {
    @location(4) lift: f32,
    @location(5) grid: f32,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec4<f32>,
    @location(1) tile_point: vec2<f32>,
    @location(2) @interpolate(flat, either) tile: u32,
    @location(3) grid: f32,
}

const SQRT_3: f32 = 1.7320508;

@vertex
fn project(vertex: Vertex, instance: Instance) -> Fragment {
    let lift = instance.lift + f32(vertex.fields >> 24u) * view.gap;
    let offset = vertex.position + vec3<f32>(0.0, 0.0, lift) - view.focus;
    var projected = vec3<f32>(dot(offset, view.right), dot(offset, view.down.xyz), dot(offset, view.out.xyz));
    let upright_size = f32(vertex.fields >> 16u & 255u);
    projected += vec3<f32>(vertex.tile_point, UPRIGHT_ADVANCE) * upright_size * SIZE_UNIT;
    let position = vec4<f32>(projected * view.to_clip.xyz + vec3<f32>(0.0, 0.0, 0.5), 1.0);
    return Fragment(position, vertex.colour, vertex.tile_point, vertex.fields & 65535u, instance.grid);
}

fn colour_of(fragment: Fragment) -> vec4<f32> {
    let texel = fragment.tile_point * TILE_SIDE / 2.0;
    let across = dpdx(texel);
    let along = dpdy(texel);
    let texels_per_pixel = sqrt(max(abs(across.x * along.y - across.y * along.x), 0.0001));
    if fragment.tile == 0u {
        // The top of a hex has the corners of a regular hex as its places in a tile, and a wall has none.
        let offset = abs(select(texel.yx, texel, view.is_pointy == 1u));
        let to_edge = SQRT_3 / 2.0 * TILE_RADIUS - max(offset.x, dot(offset, vec2<f32>(0.5, SQRT_3 / 2.0)));
        let line = fragment.grid * 0.14 * clamp(1.0 - to_edge / texels_per_pixel, 0.0, 1.0);
        let is_dark = dot(fragment.colour.rgb, vec3<f32>(0.3, 0.6, 0.1)) < 0.27;
        return mix(fragment.colour, vec4<f32>(vec3<f32>(f32(is_dark) * 0.6), 1.0), line);
    }
    let level = clamp(log2(texels_per_pixel) - 0.4, 0.0, LAST_LEVEL);
    let margin = 0.5 * exp2(ceil(level));
    let in_tile = clamp(texel + TILE_SIDE / 2.0, vec2(margin), vec2(TILE_SIDE - margin));
    let slot = fragment.tile - 1u;
    let row = slot / PAGE_COLUMNS;
    let corner = vec2<f32>(f32(slot % PAGE_COLUMNS), f32(row % PAGE_ROWS)) * TILE_SIDE;
    let place = (corner + in_tile) / vec2<f32>(textureDimensions(atlas));
    return fragment.colour * textureSampleLevel(atlas, smooth_sampler, place, row / PAGE_ROWS, level);
}

@fragment
fn face(fragment: Fragment) -> @location(0) vec4<f32> {
    return colour_of(fragment);
}

@fragment
fn upright(fragment: Fragment) -> @location(0) vec4<f32> {
    let colour = colour_of(fragment);
    if colour.a < MIN_UPRIGHT_OPACITY {
        discard;
    }
    return colour;
}
