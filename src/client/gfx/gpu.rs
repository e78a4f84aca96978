//! Hands a draw list to OpenGL, through the context of macroquad's window.

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource, BufferType, BufferUsage,
    Equation, FilterMode, MipmapFilterMode, PassAction, Pipeline, PipelineParams, RenderPass,
    RenderingBackend, ShaderMeta, ShaderSource, TextureAccess, TextureId, TextureParams, TextureSource,
    UniformBlockLayout, UniformDesc, UniformType, UniformsSource, VertexAttribute, VertexFormat,
};

use super::batch::{Blend, DrawList, Vertex};
use super::texture::{Textures, Upload};
use super::{Pixels, Rect, Vec2};

const VERTEX_SHADER: &str = "#version 100
attribute vec2 position;
attribute vec2 texcoord;
attribute vec4 color0;
uniform vec2 half_size;
varying highp vec2 uv;
varying highp vec4 color;
void main() {
    gl_Position = vec4(position.x / half_size.x - 1.0, 1.0 - position.y / half_size.y, 0.0, 1.0);
    uv = texcoord;
    color = color0 / 255.0;
}";

const FLAT_SHADER: &str = "#version 100
varying highp vec4 color;
void main() { gl_FragColor = color; }";

const TEXTURED_SHADER: &str = "#version 100
varying highp vec2 uv;
varying highp vec4 color;
uniform sampler2D image;
void main() { gl_FragColor = color * texture2D(image, uv); }";

fn with_context<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: macroquad's context belongs to this thread, and no `work` calls macroquad while it is lent.
    #[allow(unsafe_code, reason = "macroquad has no safe way to its GL context")]
    work(unsafe { macroquad::window::get_internal_gl() }.quad_context)
}

pub(super) struct Gpu {
    /// Each a blending one and an opaque one.
    flat: [Pipeline; 2],
    textured: [Pipeline; 2],

    vertices: StreamBuffer,
    indices: StreamBuffer,
    /// By slot.
    textures: Vec<Option<TextureId>>,
}

pub(super) fn driver() -> String {
    with_context(|gl| gl.info().gl_version_string)
}

impl Gpu {
    pub fn new() -> Self {
        with_context(|gl| Self {
            flat: pipelines(gl, FLAT_SHADER, &[]),
            textured: pipelines(gl, TEXTURED_SHADER, &["image"]),

            vertices: StreamBuffer::new::<Vertex>(gl, BufferType::VertexBuffer, 1 << 14),
            indices: StreamBuffer::new::<u32>(gl, BufferType::IndexBuffer, 1 << 15),
            textures: Vec::new(),
        })
    }

    pub fn present(&mut self, list: &DrawList, textures: &mut Textures, size: Vec2) {
        with_context(|gl| self.draw(gl, None, list, textures, size));
    }

    pub fn capture(&mut self, list: &DrawList, textures: &mut Textures, size: Vec2) -> Pixels {
        let (width, height) = (size.x as u32, size.y as u32);
        let mut upside_down = vec![0; width as usize * height as usize * 4];
        with_context(|gl| {
            let target = gl.new_render_texture(TextureParams { width, height, ..TextureParams::default() });
            let pass = gl.new_render_pass(target, None);
            self.draw(gl, Some(pass), list, textures, size);
            gl.texture_read_pixels(target, &mut upside_down);
            gl.delete_render_pass(pass);
        });
        let rows: Vec<_> = upside_down.chunks_exact(width as usize * 4).rev().collect();
        Pixels { width, height, rgba: rows.concat() }
    }

    fn draw(
        &mut self,
        gl: &mut dyn RenderingBackend,
        pass: Option<RenderPass>,
        list: &DrawList,
        textures: &mut Textures,
        size: Vec2,
    ) {
        textures.uploads.drain(..).for_each(|upload| self.upload(gl, upload));
        self.vertices.fill(gl, &list.vertices);
        self.indices.fill(gl, &list.indices);
        // macroquad has cleared the window already.
        gl.begin_pass(
            pass,
            pass.map_or(PassAction::Nothing, |_| PassAction::clear_color(0.0, 0.0, 0.0, 1.0)),
        );
        let mut start = 0;
        for batch in &list.batches {
            let texture = batch.material.texture.and_then(|slot| self.textures[slot]);
            let pipelines = if texture.is_some() { self.textured } else { self.flat };
            gl.apply_pipeline(&pipelines[usize::from(batch.material.blend != Blend::Over)]);
            if let Some(texture) = texture {
                let filter = if batch.material.is_rough { FilterMode::Nearest } else { FilterMode::Linear };
                if gl.texture_params(texture).mag_filter != filter {
                    gl.texture_set_filter(texture, filter, MipmapFilterMode::None);
                }
            }
            let clip = batch.clip.unwrap_or(Rect::new(0.0, 0.0, size.x, size.y));
            gl.apply_scissor_rect(
                clip.x as i32,
                (size.y - clip.bottom()) as i32,
                clip.w as i32,
                clip.h as i32,
            );
            gl.apply_bindings_from_slice(&[self.vertices.id], self.indices.id, texture.as_slice());
            gl.apply_uniforms(UniformsSource::table(&(size / 2.0)));
            gl.draw(start, batch.end as i32 - start, 1);
            start = batch.end as i32;
        }
        gl.apply_scissor_rect(0, 0, size.x as i32, size.y as i32);
        gl.end_render_pass();
        textures.sweep(|slot| self.textures[slot].take().into_iter().for_each(|id| gl.delete_texture(id)));
    }

    fn upload(&mut self, gl: &mut dyn RenderingBackend, upload: Upload) {
        match upload {
            Upload::Create { slot, width, height } => {
                let params = TextureParams { width, height, ..TextureParams::default() };
                self.textures.resize(self.textures.len().max(slot + 1), None);
                self.textures[slot] =
                    Some(gl.new_texture(TextureAccess::Static, TextureSource::Empty, params));
            }
            Upload::Write { slot, x, y, pixels: Pixels { width, height, rgba } } => {
                if let Some(id) = self.textures[slot] {
                    gl.texture_update_part(id, x as i32, y as i32, width as i32, height as i32, &rgba);
                }
            }
        }
    }
}

/// A blending one and an opaque one.
fn pipelines(gl: &mut dyn RenderingBackend, fragment: &str, images: &[&str]) -> [Pipeline; 2] {
    let meta = ShaderMeta {
        images: images.iter().map(|&name| name.into()).collect(),
        uniforms: UniformBlockLayout { uniforms: vec![UniformDesc::new("half_size", UniformType::Float2)] },
    };
    let shader = gl
        .new_shader(ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment }, meta)
        .expect("a driver that runs macroquad's shaders runs these");
    let attributes = [
        VertexAttribute::new("position", VertexFormat::Float2),
        VertexAttribute::new("texcoord", VertexFormat::Float2),
        VertexAttribute::new("color0", VertexFormat::Byte4),
    ];
    let over =
        BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
    [Some(over), None].map(|color_blend| {
        let params = PipelineParams { color_blend, ..PipelineParams::default() };
        gl.new_pipeline(&[BufferLayout::default()], &attributes, shader, params)
    })
}

/// A buffer that is filled anew for each frame, and grows as needed.
struct StreamBuffer {
    id: BufferId,
    kind: BufferType,
    capacity: usize,
}

impl StreamBuffer {
    fn new<T>(gl: &mut dyn RenderingBackend, kind: BufferType, capacity: usize) -> Self {
        Self {
            id: gl.new_buffer(kind, BufferUsage::Stream, BufferSource::empty::<T>(capacity)),
            kind,
            capacity,
        }
    }

    fn fill<T>(&mut self, gl: &mut dyn RenderingBackend, items: &[T]) {
        if items.len() > self.capacity {
            gl.delete_buffer(self.id);
            *self = Self::new::<T>(gl, self.kind, items.len().next_power_of_two());
        }
        gl.buffer_update(self.id, BufferSource::slice(items));
    }
}
