//! Pictures of maps, and maps from pictures.

pub(crate) mod contact_sheet;
mod poster;
mod relief_import;
pub(crate) mod siege_animation;
mod siege_closeup;
mod text_line;

use std::io::{self, Write};
use std::path::Path;

use resvg::tiny_skia::{Color, IntSize, Pixmap, PixmapPaint, Transform};

pub(crate) use poster::{Arrangement, Poster};
pub(super) use relief_import::read;
pub(crate) use relief_import::{Relief, ReliefKind, ReliefPicture};
pub(super) use siege_closeup::Closeup;

use crate::art::{self, Scene, TileCache};
use crate::colour::Colour;
use crate::error::{Error, Result};
use crate::file::{FileKind, Outputs};
use crate::map::{LayerIndex, Map};

pub(crate) const MAX_SIDE: u32 = 16_384;
const PAPER: Colour = Colour([0x14, 0x15, 0x18]);
const INK: Colour = Colour([0xe8, 0xe4, 0xdc]);
const FAINT_INK: Colour = Colour([0x9a, 0x98, 0x94]);

fn solid(Colour([red, green, blue]): Colour) -> Color {
    Color::from_rgba8(red, green, blue, 0xff)
}

pub(crate) fn check_name(path: &Path) -> Result<()> {
    super::check_extension(path, "picture", &[".png"])
}

fn check_size([width, height]: [u32; 2]) -> Result<[u32; 2]> {
    let cause = || {
        format!("the picture would be {width}×{height}, but each side must be from 1 to {MAX_SIDE} pixels")
    };
    if width.min(height) == 0 || width.max(height) > MAX_SIDE {
        Err(Error::message(cause()))
    } else {
        Ok([width, height])
    }
}

fn undrawable() -> Error {
    Error::message("the picture cannot be drawn")
}

fn blank_page(size: [u32; 2]) -> Result<Pixmap> {
    let mut page =
        check_size(size).map(|[width, height]| Pixmap::new(width, height))?.ok_or_else(undrawable)?;
    page.fill(solid(PAPER));
    Ok(page)
}

fn pixmap(pixels: Vec<u8>, [width, height]: [u32; 2]) -> Option<Pixmap> {
    Pixmap::from_vec(pixels, IntSize::from_wh(width, height)?)
}

fn place(page: &mut Pixmap, picture: &Pixmap, [left, top]: [f32; 2]) {
    page.draw_pixmap(
        left as i32,
        top as i32,
        picture.as_ref(),
        &PixmapPaint::default(),
        Transform::identity(),
        None,
    );
}

/// `pixels` are premultiplied RGBA.
pub(super) fn paste(page: &mut Pixmap, pixels: Vec<u8>, size: [u32; 2], corner: [f32; 2]) {
    pixmap(pixels, size).into_iter().for_each(|picture| place(page, &picture, corner));
}

fn draw_scene(scene: &Scene<'_>, size: [u32; 2], art: &mut TileCache) -> Result<Pixmap> {
    pixmap(art::paint(scene, art, check_size(size)?.map(|side| side as usize)), size).ok_or_else(undrawable)
}

fn draw(map: &Map, layer: LayerIndex, size: [u32; 2], art: &mut TileCache) -> Result<Pixmap> {
    draw_scene(&Scene::new(map, layer, art::ShowThrough::NONE), size, art)
}

pub(crate) fn write_png(picture: &Pixmap, path: &Path, outputs: &mut Outputs) -> Result<()> {
    outputs.add(path, FileKind::Other, |out| encode_png(picture, None, out))
}

/// Writes row by row, since the largest picture would not fit in memory twice. A `title` goes before the pixels.
pub(super) fn encode_png(picture: &Pixmap, title: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
    /// Past this many pixels, packing them tightly takes longer than drawing them.
    const MANY: usize = 2_000_000;
    let mut encoder = png::Encoder::new(out, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgba);
    if let Some(title) = title {
        encoder.add_text_chunk("Title".into(), title.into())?;
    }
    if picture.pixels().len() > MANY {
        encoder.set_deflate_compression(png::DeflateCompression::Level(1));
        encoder.set_filter(png::Filter::Sub);
    }
    let mut writer = encoder.write_header()?;
    let (mut rows, mut plain) = (writer.stream_writer_with_size(1 << 16)?, Vec::new());
    for row in picture.pixels().chunks(picture.width() as usize) {
        plain.clear();
        plain.extend(
            row.iter().map(|it| it.demultiply()).map(|it| [it.red(), it.green(), it.blue(), it.alpha()]),
        );
        rows.write_all(plain.as_flattened())?;
    }
    rows.finish()?;
    Ok(writer.finish()?)
}

/// A PNG or a JPEG, the right way up.
pub(crate) fn read_image(path: &Path) -> Result<image::RgbaImage> {
    decode_image(path).map(image::DynamicImage::into_rgba8)
}

/// As [`read_image`], but with the channels and the depth that the file has.
fn decode_image(path: &Path) -> Result<image::DynamicImage> {
    crate::text::note_file_read(path);
    // A pipe or a device might never end.
    if path.exists() && !path.is_file() {
        return Err(Error::message("this is no file").in_file(path));
    }
    let reader = image::ImageReader::open(path).and_then(image::ImageReader::with_guessed_format);
    let reader = reader.map_err(|error| Error::io(path, "read the file", &error))?;
    let unreadable =
        |error| Error::message(format!("this is no PNG or JPEG that can be read: {error}")).in_file(path);
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let (orientation, (width, height)) = (
        image::ImageDecoder::orientation(&mut decoder).map_err(unreadable)?,
        image::ImageDecoder::dimensions(&decoder),
    );
    image::Limits::default()
        .reserve(image::ImageDecoder::total_bytes(&decoder).max(4 * u64::from(width) * u64::from(height)))
        .map_err(unreadable)?;
    let mut picture = image::DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}
