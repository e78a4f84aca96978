//! An avatar, put together from its parts.

use crate::client::gfx::{Affine2, Color, Gfx, Place, Sprite, Tint, Vec2, WHITE, vec2};
use crate::session::view::{Expression, Limb, Pose, Runner, Weapon};
use crate::store::content::Avatar;

// Each joint, in the coordinates of its parent part.
const HIP: Vec2 = vec2(0.0, -58.0);
const NEAR_HIP: Vec2 = vec2(-4.0, -58.0);
const FAR_HIP: Vec2 = vec2(5.0, -58.0);
const KNEE: Vec2 = vec2(0.0, 26.0);
const NECK: Vec2 = vec2(2.0, -38.0);
const NAPE: Vec2 = vec2(-26.0, -50.0);
const NEAR_SHOULDER: Vec2 = vec2(-5.0, -29.0);
const FAR_SHOULDER: Vec2 = vec2(7.0, -29.0);
const ELBOW: Vec2 = vec2(0.0, 18.0);
const HAND: Vec2 = vec2(0.0, 18.0);

/// How bright the far limbs are.
const FAR_SHADE: f32 = 0.78;
const STRIDES_PER_SECOND: f64 = 2.1;

pub(crate) struct Figure {
    /// Calm, fierce and hurt.
    heads: [Sprite; 3],
    back: Sprite,
    torso: Sprite,
    arm: [Sprite; 2],
    leg: [Sprite; 2],
    weapon: Sprite,
    pillow: Sprite,
    pub(super) accent: Color,
}

/// The place of a part whose joint is at `joint` of `parent`.
fn attach(parent: Place, joint: Vec2, degrees: f32) -> Place {
    let position = parent.position + Vec2::from_angle(parent.angle).rotate(joint);
    Place { position, ..parent }.rotate(degrees.to_radians())
}

fn limb(parent: Place, joints: [Vec2; 2], [upper, lower]: Limb) -> [Place; 2] {
    let upper = attach(parent, joints[0], upper);
    [upper, attach(upper, joints[1], lower)]
}

impl Figure {
    /// Sharpest when it is drawn at `detail` times its size.
    pub fn new(gfx: &mut Gfx, avatar: &Avatar, detail: f32) -> Self {
        let pillow = gfx.sprite("objects/pillow");
        let mut part = |name| gfx.sprite_of(avatar.pictures.get(name), detail);
        Self {
            heads: ["head", "head_attack", "head_hurt"].map(&mut part),
            back: part("back"),
            torso: part("torso"),
            arm: ["arm_upper", "arm_lower"].map(&mut part),
            leg: ["leg_upper", "leg_lower"].map(&mut part),
            weapon: part("weapon"),
            pillow,
            accent: avatar.color.into(),
        }
    }

    /// With its feet at `place`. It is about 200 units tall.
    pub fn draw_running(&self, gfx: &mut Gfx, place: Place, seconds: f64) {
        let pose = Pose::running((seconds * STRIDES_PER_SECOND).fract() as f32);
        let paint = Place { tint: place.tint, ..Place::at(Vec2::ZERO) };
        gfx.transformed(place.transform(), |gfx| {
            self.draw_parts(gfx, &pose, Expression::Calm, Weapon::Own, paint)
        });
    }

    pub(super) fn draw_runner(&self, gfx: &mut Gfx, runner: &Runner, pain: Color) {
        self.draw_body(gfx, runner, Place::at(Vec2::ZERO).tint(WHITE.mix(pain, 0.7 * runner.pain)));
    }

    pub(super) fn draw_double(&self, gfx: &mut Gfx, double: &Runner, glow: Color) {
        let paint = Place::at(Vec2::ZERO).tint(glow).fade(double.opacity);
        self.draw_body(gfx, double, paint.fade(0.6));
        self.draw_body(gfx, double, paint.fade(0.4).additive());
    }

    fn draw_body(&self, gfx: &mut Gfx, runner: &Runner, paint: Place) {
        let transform = Affine2::from_scale_angle_translation(runner.scale, runner.angle, runner.root);
        gfx.transformed(transform, |gfx| {
            self.draw_parts(gfx, &runner.pose, runner.expression, runner.weapon, paint)
        });
    }

    fn draw_parts(&self, gfx: &mut Gfx, pose: &Pose, expression: Expression, weapon: Weapon, paint: Place) {
        let root = attach(paint, vec2(pose.lunge, pose.crouch), 0.0);
        let shaded = |place: Place| {
            let Color { r, g, b, a } = place.tint;
            Place { tint: Color::new(r * FAR_SHADE, g * FAR_SHADE, b * FAR_SHADE, a), ..place }
        };
        let torso = attach(root, HIP, pose.torso);
        let head = attach(torso, NECK, pose.head);
        let near_arm = limb(torso, [NEAR_SHOULDER, ELBOW], pose.near_arm);
        let draw_limb = |gfx: &mut Gfx, sprites: [Sprite; 2], places: [Place; 2]| {
            sprites.into_iter().zip(places).for_each(|(sprite, place)| gfx.draw(sprite, place));
        };
        gfx.draw(self.back, attach(head, NAPE, pose.back));
        draw_limb(gfx, self.arm, limb(shaded(torso), [FAR_SHOULDER, ELBOW], pose.far_arm));
        draw_limb(gfx, self.leg, limb(shaded(root), [FAR_HIP, KNEE], pose.far_leg));
        draw_limb(gfx, self.leg, limb(root, [NEAR_HIP, KNEE], pose.near_leg));
        gfx.draw(self.torso, torso);
        gfx.draw(self.heads[expression as usize], head);
        let weapon = if weapon == Weapon::Pillow { self.pillow } else { self.weapon };
        gfx.draw(weapon, attach(near_arm[1], HAND, pose.weapon));
        draw_limb(gfx, self.arm, near_arm);
    }
}
