use std::io::Cursor;

use super::raster::{Cover, rasterise};
use super::*;
use crate::store::content::Content;

fn gfx(pixels: (u32, u32)) -> Gfx {
    Gfx::new(Content::bundled().skin_or_default(""), pixels)
}

fn png(width: u32, height: u32, pixel: [u8; 4]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(width, height, pixel.into())
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

#[test]
fn any_window_shows_at_least_the_design_size() {
    for (pixels, size) in [
        ((3840, 2160), vec2(1280.0, 720.0)),
        ((640, 480), vec2(1280.0, 960.0)),
        ((3440, 1440), vec2(1720.0, 720.0)),
    ] {
        assert_eq!(gfx(pixels).size(), size);
    }
    assert!(gfx((0, 0)).size().is_finite());
}

#[test]
fn sprites_share_a_draw_call_whether_or_not_they_add_light() {
    let mut gfx = gfx((1280, 720));
    let sprites = ["objects/small_air", "effects/glow", "icons/star"].map(|name| gfx.sprite(name));
    for sprite in sprites.repeat(50) {
        gfx.draw(sprite, Place::at(vec2(100.0, 100.0)));
        gfx.draw(sprite, Place::at(vec2(100.0, 100.0)).additive());
        gfx.draw(sprite, Place::at(vec2(-500.0, 100.0)));
    }
    assert_eq!((gfx.list.batches.len(), gfx.list.vertices.len(), gfx.rasterised()), (1, 300 * 4, 3));
}

#[test]
fn a_resize_redraws_the_sprites_on_another_thread() {
    let mut gfx = gfx((1280, 720));
    let star = gfx.sprite("effects/star");
    gfx.prepare_sprites();
    let texels_across = |gfx: &mut Gfx, pixels| {
        gfx.begin(pixels);
        gfx.draw(star, Place::at(vec2(100.0, 100.0)));
        gfx.list.vertices[1].uv.x - gfx.list.vertices[0].uv.x
    };
    let before = texels_across(&mut gfx, (1280, 720));
    assert_eq!(texels_across(&mut gfx, (2560, 1440)), before);
    let is_redrawn = (0..30_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        texels_across(&mut gfx, (2560, 1440)) > 1.9 * before
    });
    assert!(is_redrawn);
}

#[test]
fn the_patches_of_a_layer_show_exactly_its_pixels() {
    for layer in &Content::bundled().environment_or_default("rooftops").layers {
        let raster = rasterise(&layer.picture, 0.75);
        let (size, pixels) = (raster.pixels.size(), raster.pixels.rgba.as_chunks::<4>().0);
        let mut shown = vec![[0; 4]; pixels.len()];
        for patch in &raster.patches {
            let [from, to] = [patch.part.point(), patch.part.point() + patch.part.size()]
                .map(|corner| (corner * size).round().as_uvec2());
            for index in
                (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| (y * size.x as u32 + x) as usize))
            {
                assert_eq!(shown[index], [0; 4], "patches overlap");
                shown[index] =
                    if let Cover::Solid([r, g, b]) = patch.cover { [r, g, b, 255] } else { pixels[index] };
            }
        }
        assert!(shown == pixels);
    }
}

#[test]
fn clips_nest() {
    let mut gfx = gfx((2560, 1440));
    gfx.clipped(Rect::new(0.0, 0.0, 100.0, 100.0), |gfx| {
        gfx.shifted(vec2(60.0, 0.0), |gfx| {
            gfx.clipped(Rect::new(0.0, 10.0, 100.0, 20.0), |gfx| gfx.rect(gfx.bounds(), WHITE))
        });
    });
    gfx.rect(gfx.bounds(), WHITE);
    let clips: Vec<_> = gfx.list.batches.iter().map(|batch| batch.clip).collect();
    assert_eq!(clips, [Some(Rect::new(120.0, 20.0, 80.0, 40.0)), None]);
}

#[test]
fn text_is_cut_or_wrapped_to_its_width() {
    let (mut gfx, style) = (gfx((1280, 720)), TextStyle::body(20.0));
    let text = "Three quarters of the speed, at the same pitch, and then some more words";
    let whole = gfx.measure(text, style);
    let (cut, wrapped) = (gfx.measure(text, style.fit(200.0)), gfx.measure(text, style.wrap(200.0, 3)));
    assert!(
        whole.x > 600.0 && (170.0..=200.5).contains(&cut.x) && wrapped.x <= 200.5,
        "{whole} {cut} {wrapped}"
    );
    assert_eq!((cut.y, (wrapped.y / whole.y).round()), (whole.y, 3.0));
    assert_eq!(gfx.measure("a\nb", style.fit(200.0)).y, whole.y);
    assert_eq!(gfx.measure("111", style.tabular()), gfx.measure("808", style.tabular()));
}

#[test]
fn wrapped_lines_start_at_the_margin() {
    for width in (60..120).step_by(3) {
        let mut gfx = gfx((1280, 720));
        gfx.text("HH HH HH HH HH HH", vec2(50.0, 50.0), TextStyle::body(20.0).wrap(width as f32, 9));
        let corners: Vec<_> = gfx.list.vertices.iter().step_by(4).map(|vertex| vertex.position).collect();
        for line in corners.chunk_by(|a, b| a.y == b.y) {
            assert_eq!(line[0].x, corners[0].x, "at a width of {width}");
        }
    }
}

#[test]
fn text_is_rasterised_at_the_size_it_is_shown_and_not_again_when_it_is_animated() {
    let heights = [(1280, 720), (3840, 2160)].map(|pixels| {
        let (mut gfx, style) = (gfx(pixels), TextStyle::display(40.0));
        gfx.prepare_text("H", style);
        let prepared = gfx.rasterised();
        gfx.text("H", vec2(50.0, 50.0), style);
        gfx.transformed(Affine2::from_scale(Vec2::splat(1.3)), |gfx| gfx.text("H", vec2(50.0, 50.0), style));
        assert_eq!(gfx.rasterised(), prepared);
        gfx.list.vertices[2].uv.y - gfx.list.vertices[0].uv.y
    });
    assert!((2.7..3.1).contains(&(heights[1] / heights[0])), "{heights:?}");
}

#[test]
fn system_fonts_are_looked_at_only_for_what_inter_lacks() {
    let mut gfx = gfx((1280, 720));
    gfx.text("Déjà vu, Ночь, Ελπίδα ×1.5", Vec2::ZERO, TextStyle::bold(20.0));
    assert_eq!(gfx.fonts.system.db().len(), 2);
    gfx.text("夜に駆ける 밤", Vec2::ZERO, TextStyle::display(20.0));
    let mut system = cosmic_text::fontdb::Database::new();
    system.load_system_fonts();
    assert_eq!(gfx.fonts.system.db().len(), 2 + system.len());
}

#[test]
fn images_are_premultiplied() {
    let (pixels, _) = Pixels::decode(&png(9, 4, [255, 100, 0, 128]), 4).unwrap();
    assert_eq!((pixels.width, pixels.height, &pixels.rgba[..4]), (4, 2, &[128, 50, 0, 128][..]));
}

#[test]
fn a_dropped_texture_gives_its_slot_back() {
    let mut gfx = gfx((1280, 720));
    let pixels = Pixels { width: 1, height: 1, rgba: vec![255; 4] };
    let (kept, dropped) = (gfx.texture(pixels.clone()), gfx.texture(pixels.clone()).slot());
    let mut deleted = Vec::new();
    gfx.textures.sweep(|slot| deleted.push(slot));
    assert_eq!((deleted, gfx.texture(pixels).slot()), (vec![dropped], dropped));
    assert_ne!(kept.slot(), dropped);
}
