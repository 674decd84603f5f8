//! The textures of the pictures on the open page. A picture is decoded in the background when it first comes into view.

use std::io::Cursor;

use egui::{ColorImage, Context, TextureHandle, TextureId, TextureOptions, Vec2, vec2};
use image::imageops::thumbnail;
use image::{ImageFormat, ImageReader};

use crate::editor::{EditorContext, Job, JobKind};
use crate::error::{Error, Result};

/// Each picture is kept at this many sizes, each half as wide as the last, so that it is smooth at any width.
const SIZE_COUNT: usize = 3;

/// Reads the size of a picture from its header.
pub(super) fn png_size(png: &[u8]) -> Option<Vec2> {
    let (width, height) =
        ImageReader::with_format(Cursor::new(png), ImageFormat::Png).into_dimensions().ok()?;
    Some(vec2(width as f32, height as f32))
}

/// Decodes a picture at each size from the largest down, leaving out any that is too large for a texture.
fn decode(png: &[u8], max_side: usize) -> Result<Vec<ColorImage>> {
    let mut picture =
        image::load_from_memory_with_format(png, ImageFormat::Png).map_err(Error::new)?.into_rgba8();
    let mut sizes = Vec::new();
    while sizes.len() < SIZE_COUNT {
        let size = [picture.width() as usize, picture.height() as usize];
        if size[0].max(size[1]) <= max_side {
            sizes.push(ColorImage::from_rgba_unmultiplied(size, &picture));
        }
        picture = thumbnail(&picture, picture.width().div_ceil(2), picture.height().div_ceil(2));
    }
    Ok(sizes)
}

struct Picture {
    png: &'static [u8],
    job: Option<Job<Vec<ColorImage>>>,
    textures: Vec<TextureHandle>,
}

#[derive(Default)]
pub(super) struct Pictures(Vec<Picture>);

impl Pictures {
    /// Gives the smallest texture that is at least `width` points wide, once the picture has been decoded.
    pub fn texture(
        &mut self,
        context: &Context,
        editor: EditorContext<'_>,
        png: &'static [u8],
        width: f32,
    ) -> Option<TextureId> {
        if !self.0.iter().any(|picture| std::ptr::eq(picture.png, png)) {
            let max_side = context.input(|input| input.max_texture_side);
            let job = editor.jobs().starter(JobKind::Housekeeping).start(move |_| decode(png, max_side));
            self.0.push(Picture { png, job: Some(job), textures: Vec::new() });
        }
        let picture = self.0.iter_mut().find(|picture| std::ptr::eq(picture.png, png))?;
        if let Some(result) = picture.job.as_ref().and_then(Job::poll) {
            picture.job = None;
            for image in result.unwrap_or_default() {
                picture.textures.push(context.load_texture("manual", image, TextureOptions::LINEAR));
            }
        }
        let pixels = width * context.pixels_per_point();
        let wide_enough = picture.textures.iter().rfind(|texture| texture.resolution_vec2().x >= pixels);
        wide_enough.or(picture.textures.first()).map(TextureHandle::id)
    }
}
