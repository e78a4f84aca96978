//! Poses of the rig that all avatars share. Angles are degrees, clockwise, each relative to its parent part.

use super::motion::lerp;

/// The angles of a limb's upper and lower part. At 0 it hangs straight down.
pub(crate) type Limb = [f32; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub torso: f32,
    pub head: f32,
    /// The ponytail or scarf.
    pub back: f32,
    pub near_arm: Limb,
    /// Always positive, so that between poses it passes underneath and never covers the face.
    pub weapon: f32,
    pub far_arm: Limb,
    pub near_leg: Limb,
    pub far_leg: Limb,
    /// Moves the whole body down, and forward.
    pub crouch: f32,
    pub lunge: f32,
}

const fn pose(spine: [f32; 3], armed: [f32; 3], far_arm: Limb, legs: [Limb; 2], shift: [f32; 2]) -> Pose {
    Pose {
        torso: spine[0],
        head: spine[1],
        back: spine[2],
        near_arm: [armed[0], armed[1]],
        weapon: armed[2],
        far_arm,
        near_leg: legs[0],
        far_leg: legs[1],
        crouch: shift[0],
        lunge: shift[1],
    }
}

/// Two steps, each from landing, through passing, to flight.
const RUN: [Pose; 4] = [
    pose([13., -9., 6.], [35., -50., 190.], [-10., -80.], [[0., 18.], [-30., 110.]], [3., 0.]),
    pose([11., -6., -8.], [18., -45., 197.], [48., -70.], [[44., 62.], [-62., 24.]], [-7., 0.]),
    pose([13., -9., 6.], [35., -50., 190.], [-10., -80.], [[-30., 110.], [0., 18.]], [3., 0.]),
    pose([11., -6., -8.], [47., -55., 184.], [-62., -70.], [[-62., 24.], [44., 62.]], [-7., 0.]),
];

impl Pose {
    pub(super) const JUMP: Self =
        pose([-4., -4., -20.], [70., -40., 155.], [-110., -30.], [[-70., 100.], [15., 60.]], [0., 0.]);
    pub(super) const DESCEND: Self =
        pose([4., 4., 28.], [85., -30., 145.], [-130., -20.], [[-35., 40.], [10., 30.]], [0., 0.]);
    pub(super) const HURT: Self =
        pose([-20., -12., 25.], [50., -40., 230.], [-100., -30.], [[-45., 20.], [-10., 40.]], [0., -18.]);
    pub(super) const FALLEN: Self =
        pose([0., 8., -30.], [-150., -20., 300.], [-60., -50.], [[-25., 35.], [-5., 10.]], [0., 0.]);
    /// A blow from above and one from below: where each starts, lands and ends.
    pub(super) const SWINGS: [[Self; 3]; 2] = [
        [
            pose([4., -6., 0.], [-135., -5., 75.], [10., -60.], [[-45., 45.], [38., 25.]], [4., 4.]),
            Self::STRIKE,
            pose([24., -15., 22.], [-62., -10., 82.], [70., -40.], [[-58., 58.], [45., 20.]], [9., 14.]),
        ],
        [
            pose([22., -14., 10.], [-50., -5., 85.], [40., -50.], [[-58., 70.], [40., 35.]], [11., 4.]),
            Self::STRIKE,
            pose([2., -10., -12.], [-105., -10., 78.], [65., -35.], [[-45., 30.], [42., 12.]], [1., 16.]),
        ],
    ];
    pub(super) const STRIKE: Self =
        pose([18., -14., 15.], [-92., -8., 80.], [60., -50.], [[-58., 58.], [45., 20.]], [8., 14.]);

    /// One stride, which is two steps, for each whole number of `phase`.
    pub fn running(phase: f32) -> Self {
        let at = phase.rem_euclid(1.0) * RUN.len() as f32;
        let key = |offset: usize| RUN[(at as usize + offset) % RUN.len()];
        // A Catmull-Rom curve, so that no joint jerks at a key pose.
        let (share, before, from, to, after) = (at.fract(), key(3), key(0), key(1), key(2));
        let (leaving, arriving) = (before.mix(from, 1.0 + share), to.mix(after, share - 1.0));
        let between = from.mix(to, share);
        leaving.mix(between, (share + 1.0) / 2.0).mix(between.mix(arriving, share / 2.0), share)
    }

    /// With the legs tucked as in a jump, by `share`.
    pub(super) fn airborne(self, share: f32) -> Self {
        let Self { near_leg, far_leg, .. } = self.mix(Self::JUMP, share);
        Self { near_leg, far_leg, ..self }
    }

    pub(super) fn mix(self, other: Self, share: f32) -> Self {
        let one = |from, to| lerp(from, to, share);
        let limb = |from: Limb, to: Limb| [one(from[0], to[0]), one(from[1], to[1])];
        Self {
            torso: one(self.torso, other.torso),
            head: one(self.head, other.head),
            back: one(self.back, other.back),
            near_arm: limb(self.near_arm, other.near_arm),
            weapon: one(self.weapon, other.weapon),
            far_arm: limb(self.far_arm, other.far_arm),
            near_leg: limb(self.near_leg, other.near_leg),
            far_leg: limb(self.far_leg, other.far_leg),
            crouch: one(self.crouch, other.crouch),
            lunge: one(self.lunge, other.lunge),
        }
    }
}
