//! Results compare number by number, as glam's vectors do.

use approx::{AbsDiffEq, RelativeEq, UlpsEq};

use crate::hydrostatics::{Buoyancy, Equilibrium, Load};
use crate::lattice::PrincipalAxes3;
use crate::math::{Vertex, narrow};
use crate::moments::{Ellipse, MassProperties, Moments, PrincipalAxes};
use crate::pendulum::Swing;
use crate::quadrature::{CrossCheck, Estimate};
use crate::section::{Cut, ElasticModuli};

fn xy<V: Vertex>(vector: V) -> [V::Scalar; 2] {
    vector.into()
}

/// Implements the three traits, given the lists of numbers that make up a value.
macro_rules! by_numbers {
    ($type:ident<V>, |$it:ident| $($numbers:expr),+) => {
        by_numbers!(@all [V: Vertex<Scalar: RelativeEq<Epsilon = V::Scalar> + UlpsEq>]
            $type<V>, V::Scalar, |$it| $($numbers),+);
    };
    (@all [$($bounds:tt)*] $type:ty, $scalar:ty, |$it:ident| $($numbers:expr),+) => {
        by_numbers!(@one [$($bounds)*] AbsDiffEq, $type, |$it| [$($numbers),+],
            abs_diff_eq(epsilon: $scalar), default_epsilon: $scalar, $scalar, type Epsilon = $scalar;);
        by_numbers!(@one [$($bounds)*] RelativeEq, $type, |$it| [$($numbers),+],
            relative_eq(epsilon: $scalar, relative: $scalar), default_max_relative: $scalar, $scalar,);
        by_numbers!(@one [$($bounds)*] UlpsEq, $type, |$it| [$($numbers),+],
            ulps_eq(epsilon: $scalar, ulps: u32), default_max_ulps: u32, $scalar,);
    };
    (@one [$($bounds:tt)*] $trait:ident, $type:ty, |$it:ident| [$($numbers:expr),+],
        $method:ident($($argument:ident: $kind:ty),+), $default:ident: $result:ty, $scalar:ty,
        $($rest:tt)*
    ) => {
        impl<$($bounds)*> $trait for $type {
            $($rest)*

            fn $default() -> $result {
                <$scalar>::$default()
            }

            fn $method(&self, other: &Self, $($argument: $kind),+) -> bool {
                let numbers = |$it: &Self| core::iter::empty()$(.chain($numbers))+;
                numbers(self).zip(numbers(other)).all(|(a, b): ($scalar, _)| a.$method(&b, $($argument),+))
            }
        }
    };
}

fn figures<V: Vertex>(moments: Moments<V>) -> [V::Scalar; 6] {
    let [x, y] = xy(moments.centroid());
    [moments.area(), x, y, moments.ixx(), moments.iyy(), moments.ixy()]
}

by_numbers!(Moments<V>, |it| figures(*it));
by_numbers!(Estimate<V>, |it| figures(it.moments), [it.error]);
by_numbers!(
    CrossCheck<V>,
    |it| figures(it.closed_form),
    figures(it.numeric.moments),
    [it.numeric.error, it.difference]
);
by_numbers!(MassProperties<V>, |it| xy(it.center_of_mass), [it.mass, it.inertia]);
by_numbers!(PrincipalAxes<V>, |it| [it.min, it.max, it.angle]);
by_numbers!(Ellipse<V>, |it| xy(it.center), [it.semi_major, it.semi_minor, it.angle]);
by_numbers!(Load<V>, |it| xy(it.force), [it.torque]);
by_numbers!(
    Buoyancy<V>,
    |it| xy(it.force),
    xy(it.center.unwrap_or_default()),
    [it.area, it.torque]
);
by_numbers!(
    Equilibrium<V>,
    |it| [it.heel, it.draft, it.elevation, it.metacentric_height],
    [narrow(f64::from(it.stable))]
);
by_numbers!(Swing<V>, |it| [it.angle, it.angular_velocity]);
by_numbers!(ElasticModuli<V>, |it| [it.top, it.bottom, it.second_moment]);
by_numbers!(Cut<V>, |it| [it.first_moment, it.width]);
by_numbers!(@all [] PrincipalAxes3, f64, |it| it.moments.to_array(), it.frame.to_cols_array());
