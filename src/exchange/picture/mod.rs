//! Draws maps as pictures on the CPU, and reads pictures to make maps from them.
//!
//! This file holds what all pictures share: the page's colours, the limit of [`MAX_SIDE`] pixels a side, and the
//! reading and writing of image files.

pub(crate) mod contact_sheet;
mod gif_writer;
pub(crate) mod landmarks;
mod omission;
mod options_3d;
mod ornaments;
mod overlays;
mod page_layout;
mod page_legend;
mod panel_marks;
mod poster;
mod poster_3d;
mod poster_options;
mod region_marks;
mod relief_import;
pub(crate) mod siege_animation;
mod siege_closeup;
mod text_line;

use std::io::{self, Write};
use std::path::Path;

use image::ImageDecoder;
use resvg::tiny_skia::{Color, IntSize, Paint, Pixmap, PixmapPaint, Transform};

pub(crate) use omission::Omission;
pub(crate) use options_3d::{Picture3d, PictureView, cut_through_targets, view_of_damage};
pub(crate) use poster_options::{Arrangement, Poster};
pub(super) use relief_import::read;
pub(crate) use relief_import::{Relief, ReliefKind, ReliefPicture};
pub(super) use siege_closeup::Closeup;
pub(crate) use text_line::{draw_text_with_halo, needs_system_fonts};

use crate::art::{self, Scene, TileCache};
use crate::colour::Colour;
use crate::error::{Error, Result};
use crate::file::{FileKind, Outputs};
use crate::map::{LayerIndex, Map};

pub(crate) const MAX_SIDE: u32 = 16_384;
const PAPER: Colour = Colour([0x14, 0x15, 0x18]);
const INK: Colour = Colour([0xe8, 0xe4, 0xdc]);
const FAINT_INK: Colour = Colour([0x9a, 0x98, 0x94]);

#[derive(Debug, thiserror::Error)]
pub(super) enum PictureError {
    #[error("the picture would be {width}×{height}, but each side must be from 1 to {MAX_SIDE} pixels")]
    BadSize { width: u32, height: u32 },
    #[error("the crop does not fit the map: {0}")]
    CropOutsideMap(crate::grid::OutsideMap),
    #[error(
        "{0:?} is not the width of a hex; write a number from 0.001 to 1000000 and its unit, like \"10 km\""
    )]
    BadHexSpan(String),
    #[error("the picture would be empty: all that is in view has been cut away or hidden")]
    NothingInView,
    #[error("the picture cannot be drawn")]
    CannotDraw,
    #[error("a picture cannot be encoded")]
    CannotEncode,
    #[error("this is not a file")]
    NotAFile,
    #[error("this is not a PNG or JPEG that can be read: {0}")]
    CannotDecode(image::ImageError),
    #[error("the map has no layer below ground to hold caves")]
    NoCaveLayer,
}

fn solid(Colour([red, green, blue]): Colour) -> Color {
    Color::from_rgba8(red, green, blue, 0xff)
}

pub(crate) fn check_name(path: &Path) -> Result<()> {
    super::check_extension(path, "picture", &[".png"])
}

/// Returns a paint of one opaque colour.
fn solid_paint(colour: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(solid(colour));
    paint
}

fn check_size([width, height]: [u32; 2]) -> Result<()> {
    if width.min(height) == 0 || width.max(height) > MAX_SIDE {
        return Err(Error::new(PictureError::BadSize { width, height }));
    }
    Ok(())
}

fn blank_page([width, height]: [u32; 2]) -> Result<Pixmap> {
    check_size([width, height])?;
    let mut page = Pixmap::new(width, height).ok_or_else(|| Error::new(PictureError::CannotDraw))?;
    page.fill(solid(PAPER));
    Ok(page)
}

fn pixmap(pixels: Vec<u8>, [width, height]: [u32; 2]) -> Option<Pixmap> {
    Pixmap::from_vec(pixels, IntSize::from_wh(width, height)?)
}

fn draw_picture(page: &mut Pixmap, picture: &Pixmap, [left, top]: [f32; 2]) {
    page.draw_pixmap(
        left as i32,
        top as i32,
        picture.as_ref(),
        &PixmapPaint::default(),
        Transform::identity(),
        None,
    );
}

/// Draws `pixels`, which are premultiplied RGBA, with their top left at `corner`.
pub(super) fn draw_pixels(page: &mut Pixmap, pixels: Vec<u8>, size: [u32; 2], corner: [f32; 2]) {
    if let Some(picture) = pixmap(pixels, size) {
        draw_picture(page, &picture, corner);
    }
}

fn draw_scene(scene: &Scene<'_>, size: [u32; 2], art: &mut TileCache) -> Result<Pixmap> {
    check_size(size)?;
    let pixels = art::paint(scene, art, size.map(|side| side as usize));
    pixmap(pixels, size).ok_or_else(|| Error::new(PictureError::CannotDraw))
}

fn draw_layer(map: &Map, layer: LayerIndex, size: [u32; 2], art: &mut TileCache) -> Result<Pixmap> {
    draw_scene(&Scene::new(map, layer, art::ShowThrough::NONE), size, art)
}

pub(crate) fn write_png(picture: &Pixmap, path: &Path, outputs: &mut Outputs) -> Result<()> {
    outputs.add(path, FileKind::Other, |out| encode_png(picture, None, out))
}

/// Writes a PNG row by row, since the largest picture would not fit in memory twice. A `title` is stored before the
/// pixels. Only a sheet of tiles has one, and that is compressed quickly, since it is written anew with every export.
pub(super) fn encode_png(picture: &Pixmap, title: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
    /// A picture with more pixels than this is compressed quickly, since tight compression would take longer than
    /// drawing it.
    const MAX_TIGHTLY_COMPRESSED: usize = 2_000_000;
    let mut encoder = png::Encoder::new(out, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgba);
    if let Some(title) = title {
        encoder.add_text_chunk("Title".into(), title.into())?;
    }
    if title.is_some() || picture.pixels().len() > MAX_TIGHTLY_COMPRESSED {
        encoder.set_deflate_compression(png::DeflateCompression::Level(1));
        encoder.set_filter(png::Filter::Sub);
    }
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer_with_size(1 << 16)?;
    let mut plain = Vec::new();
    for row in picture.pixels().chunks(picture.width() as usize) {
        plain.clear();
        plain.extend(
            row.iter()
                .map(|pixel| pixel.demultiply())
                .map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]),
        );
        rows.write_all(plain.as_flattened())?;
    }
    rows.finish()?;
    Ok(writer.finish()?)
}

/// Reads a PNG or a JPEG, and turns it the right way up.
pub(crate) fn read_image(path: &Path) -> Result<image::RgbaImage> {
    decode_image(path).map(image::DynamicImage::into_rgba8)
}

/// Reads a picture as [`read_image`] does, but keeps the channels and the depth that the file has.
fn decode_image(path: &Path) -> Result<image::DynamicImage> {
    crate::text::note_file_read(path);
    // A pipe or a device might never end.
    if path.exists() && !path.is_file() {
        return Err(Error::new(PictureError::NotAFile).in_file(path));
    }
    let reader = image::ImageReader::open(path).and_then(image::ImageReader::with_guessed_format);
    let reader = reader.map_err(|error| Error::io(path, "read the file", &error))?;
    let unreadable = |error| Error::new(PictureError::CannotDecode(error)).in_file(path);
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let orientation = decoder.orientation().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    image::Limits::default()
        .reserve(decoder.total_bytes().max(4 * u64::from(width) * u64::from(height)))
        .map_err(unreadable)?;
    let mut picture = image::DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}
