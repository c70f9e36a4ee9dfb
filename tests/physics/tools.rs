//! Figures from sectionproperties, scikit-image and OpenCV, in the folder that `PLANIMETER_DATA` names.

use planimeter::glam::{DVec2, IVec2, IVec3, Vec3Swizzles, dvec2};
use planimeter::lattice::{Cell, Site, Spaced, Weighted};
use planimeter::section::Composite;
use planimeter::{FillRule, HalfPlane, Polygon};
use serde_json::{Map, Value, from_value};

use crate::common;
use crate::common::lines;

/// Every number in a value, in order.
fn numbers(value: &Value) -> Vec<f64> {
    value.as_array().map_or_else(
        || Vec::from_iter(value.as_f64()),
        |all| all.iter().flat_map(numbers).collect(),
    )
}

/// A tool's figures for one case. Each is struck off as it is checked, and none may be left.
struct Figures {
    name: String,
    left: Map<String, Value>,
}

impl Figures {
    fn of(record: &Value, group: &str) -> Self {
        let left = record[group].as_object().unwrap().clone();
        Self { name: format!("{} {group}", record["name"]), left }
    }

    /// The numbers under this key, if the tool gave any.
    fn take(&mut self, key: &str) -> Vec<f64> {
        self.left.remove(key).as_ref().map_or(Vec::new(), numbers)
    }

    #[track_caller]
    fn check(&mut self, key: &str, found: &[f64], allowed: f64) {
        let expected = self.take(key);
        assert!(expected.is_empty() || expected.len() == found.len(), "{key}");
        for (found, expected) in found.iter().zip(expected) {
            let name = &self.name;
            assert!((found - expected).abs() <= allowed, "{name} {key}: {found}, not {expected}");
        }
    }

    #[track_caller]
    fn finish(self) {
        assert!(self.left.is_empty(), "{}: {:?} were not compared", self.name, self.left);
    }
}

#[test]
#[ignore = "needs PLANIMETER_DATA"]
fn sections() {
    for record in &lines("sections") {
        let part = |part: &Value| {
            let rings: Vec<Vec<[f64; 2]>> = from_value(part["rings"].clone()).unwrap();
            (Polygon::from_parts([rings]).unwrap(), numbers(&part["E"])[0], numbers(&part["fy"])[0])
        };
        let parts: Vec<_> = record["parts"].as_array().unwrap().iter().map(part).collect();
        let whole =
            Polygon::from_parts(parts.iter().flat_map(|part| part.0.rings_by_part())).unwrap();
        let beam = Composite::new(parts.clone()).unwrap();
        let (moments, size) = (beam.moments(), common::size(&whole));
        let (center, axes, global) =
            (moments.centroid(), moments.principal_axes(), moments.inertia_tensor_about([0., 0.]));
        let mut figures = Figures::of(record, "expected");
        let first = DVec2::from_angle(figures.take("phi")[0].to_radians());
        let [upright, principal, shear_center] =
            [["x_pc", "y_pc"], ["x11_pc_global", "y22_pc_global"], ["x_se", "y_se"]]
                .map(|keys| keys.map(|key| figures.take(key)).concat());
        let mut near =
            |key: &str, found: f64, scale: f64| figures.check(key, &[found], 1e-11 * scale);
        for (key, found) in
            [("area", whole.area()), ("perimeter", whole.perimeter()), ("ea", moments.area())]
        {
            near(key, found, found);
        }
        for (key, found) in [
            ("ixx_c", moments.ixx()),
            ("iyy_c", moments.iyy()),
            ("ixy_c", moments.ixy()),
            ("i11_c", axes.max),
            ("i22_c", axes.min),
        ] {
            near(key, found, moments.polar());
        }
        for (key, found) in [
            ("ixx_g", moments.second_moment_about(HalfPlane::below(0.))),
            ("iyy_g", global.y_axis.y),
            ("ixy_g", -global.x_axis.y),
        ] {
            near(key, found, moments.polar_about([0., 0.]));
        }
        for (key, found) in [
            ("cx", center.x),
            ("cy", center.y),
            ("r11_c", (axes.max / moments.area()).sqrt()),
            ("r22_c", (axes.min / moments.area()).sqrt()),
            ("rx_c", moments.radii_of_gyration().x),
            ("ry_c", moments.radii_of_gyration().y),
        ] {
            near(key, found, size);
        }

        near("qx", moments.area() * center.y, moments.area() * size);
        near("qy", moments.area() * center.x, moments.area() * size);
        // Where the principal moments are equal, every axis is principal.
        let turn = DVec2::from_angle(axes.angle).dot(first);
        assert!(turn.abs() * (axes.max - axes.min) < 1e-11 * axes.max, "{}", record["name"]);

        for (axis, normal, plastic_centroid) in [
            ("xx", DVec2::Y, &upright),
            ("yy", DVec2::X, &upright),
            ("11", first.perp(), &principal),
            ("22", first, &principal),
        ] {
            let inertia = moments.second_moment_about(HalfPlane::new(center, normal).unwrap());
            let [low, high] = whole
                .extent(normal)
                .unwrap()
                .map(|height| inertia / (height - center.dot(normal)).abs());
            let stresses = beam.stresses(0., -normal.perp()).unwrap();
            let yields =
                parts.iter().zip(stresses).map(|(part, [low, high])| part.2 / high.max(-low));
            let (yields, plastic) =
                (yields.fold(f64::MAX, f64::min), beam.plastic_moment(normal).unwrap());
            near(&format!("my_{axis}"), yields, 1e3 * yields);
            near(&format!("s{axis}"), plastic, 1e4 * plastic);
            for (side, modulus) in [("plus", high), ("minus", low)] {
                near(&format!("z{axis}_{side}"), modulus, modulus);
                // With materials, the tool's shape factor is over the moment at first yield.
                let factor = plastic / if parts[0].1 == 1. { modulus } else { yields };
                near(&format!("sf_{axis}_{side}"), factor, 1e4 * factor);
            }
            // In a gap between parts, any level will do.
            let ours = beam.plastic_neutral_axis(normal).unwrap();
            let theirs = HalfPlane::new(DVec2::from_slice(plastic_centroid), normal).unwrap();
            let miss = (ours.point() - theirs.point()).dot(normal).abs();
            let is_in_gap = whole.chords(theirs).is_empty()
                && whole.clipped_moments(ours) == whole.clipped_moments(theirs);
            assert!(miss <= 1e-6 * size || is_in_gap, "{} {axis}: {miss}", record["name"]);
        }
        let [low, high] = beam.stresses(1e4, [5e6, 2e6]).unwrap()[0];
        near("sig_zz_min_N1e4_Mx5e6_My2e6", low, high - low);
        near("sig_zz_max_N1e4_Mx5e6_My2e6", high, high - low);

        // Wagner's constants take the shear centre, which needs the other tool's torsion analysis.
        if let [x, y] = shear_center[..] {
            let central = whole.central_moments(3).unwrap();
            let get = |p, q| central.get(p, q).unwrap();
            near("beta_x_plus", 2. * y - (get(2, 1) + get(0, 3)) / get(0, 2), 100. * size);
            near("beta_y_plus", 2. * x - (get(1, 2) + get(3, 0)) / get(2, 0), 100. * size);
        }
        figures.finish();
    }
}

/// Checks what regions have in any dimension, and gives back the figures without and with spacing.
fn region<S: Site + From<[i32; N]>, const N: usize>(
    record: &Value,
    entries: fn(S::Matrix) -> Vec<f64>,
    greatest_first: fn(&Spaced<S>) -> [f64; N],
) -> [Figures; 2]
where
    S::Vector: From<[f64; N]> + Into<[f64; N]>,
{
    let sites: Vec<[i32; N]> =
        numbers(&record["sites"]).as_chunks().0.iter().map(|site| site.map(|v| v as i32)).collect();
    let (cell, spacing) =
        (Cell::<S>::from_sites(&sites).unwrap(), numbers(&record["spacing"]).try_into().unwrap());
    let mut groups = ["expected", "expected_with_spacing"].map(|group| Figures::of(record, group));
    for (figures, spacing) in groups.iter_mut().zip([[1.; N], spacing]) {
        let read = cell.spaced(spacing).unwrap();
        let (axes, length) = (read.semi_axes().into(), 2. * read.semi_major() + 1.);
        figures.check("area", &[read.mass()], 1e-12 * read.mass());
        figures.check("centroid", &read.centroid().unwrap().into(), 1e-10);
        let tensor: Vec<_> =
            entries(read.inertia_tensor()).iter().map(|entry| entry / read.mass()).collect();
        figures.check("inertia_tensor", &tensor, 1e-12 * length * length);
        let eigenvalues = greatest_first(&read).map(|moment| moment / read.mass());
        figures.check("inertia_tensor_eigvals", &eigenvalues, 1e-12 * length * length);
        figures.check("axis_major_length", &[2. * axes[0]], 1e-11 * length);
        // The tool takes the root of its rounding across a flat region.
        let allowed = if axes[N - 1] == 0. { 1e-7 } else { 1e-11 };
        figures.check("axis_minor_length", &[2. * axes[N - 1]], allowed * length);
        let allowed = if read.eccentricity() < 1e-3 { 1e-7 } else { 1e-11 };
        figures.check("eccentricity", &[read.eccentricity()], allowed);
    }
    let weighted = Weighted::<S>::from_sites(
        sites.iter().zip(numbers(&record["intensity"]).iter().map(|&value| value as u16)),
    );
    groups[0].check("centroid_weighted", &weighted.unwrap().centroid().unwrap().into(), 1e-10);
    groups
}

#[test]
#[ignore = "needs PLANIMETER_DATA"]
fn regions() {
    for record in &lines("regions") {
        let &[width, height] = &numbers(&record["spacing"])[..] else {
            let moments = |read: &Spaced<IVec3>| read.principal_axes().moments.zyx().into();
            region(record, |matrix| matrix.to_cols_array().into(), moments)
                .into_iter()
                .for_each(Figures::finish);
            continue;
        };
        let moments = |read: &Spaced<IVec2>| [read.principal_axes().max, read.principal_axes().min];
        let mut groups = region(record, |matrix| matrix.to_cols_array().into(), moments);
        let sites: Vec<[i32; 2]> = from_value(record["sites"].clone()).unwrap();
        // Squares in place of points change only the first invariant, by their own variance.
        let squares =
            sites.iter().map(|&[x, y]| [[[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]]]);
        let mut hu =
            Polygon::from_parts(squares).unwrap().central_moments(3).unwrap().hu().unwrap();
        hu[0] -= 1. / (6. * sites.len() as f64);
        groups[0].check("moments_hu", &hu, 1e-12);

        let cell = Cell::<IVec2>::from_sites(&sites).unwrap();
        for (mut figures, spacing) in groups.into_iter().zip([[1., 1.], [width, height]]) {
            let (read, expected) = (cell.spaced(spacing).unwrap(), figures.take("orientation")[0]);
            // With equal moments about the two axes, the tool's sign is its own.
            let is_even =
                (read.inertia_tensor().x_axis.x / read.inertia_tensor().y_axis.y - 1.).abs() < 1e-9;
            let miss = if is_even {
                read.orientation().abs() - expected.abs()
            } else {
                read.orientation() - expected
            };
            assert!(read.eccentricity() < 1e-6 || miss.sin().abs() < 1e-9, "{}", record["name"]);
            figures.finish();
        }
    }
}

/// Hu's invariants as his paper has them, from the moments of unit area.
fn hu_by_the_book(nu: impl Fn(usize, usize) -> f64) -> [f64; 7] {
    let (a, b) = (nu(3, 0) - 3. * nu(1, 2), 3. * nu(2, 1) - nu(0, 3));
    let (s, t, d) = (nu(3, 0) + nu(1, 2), nu(2, 1) + nu(0, 3), nu(2, 0) - nu(0, 2));
    let (u, v) = (s * (s * s - 3. * t * t), t * (3. * s * s - t * t));
    let sixth = d * (s * s - t * t) + 4. * nu(1, 1) * s * t;
    [
        nu(2, 0) + nu(0, 2),
        d * d + 4. * nu(1, 1).powi(2),
        a * a + b * b,
        s * s + t * t,
        a * u + b * v,
        sixth,
        b * u - a * v,
    ]
}

#[test]
#[ignore = "needs PLANIMETER_DATA"]
fn contours() {
    for record in &lines("contours") {
        let rings: Vec<Vec<[f64; 2]>> = from_value(record["rings"].clone()).unwrap();
        // The tool counts each area by its winding number: the outline's, less the holes'.
        let mut pieces = Vec::new();
        for (index, ring) in rings.iter().enumerate() {
            let sign =
                planimeter::ring::signed_area(ring).signum() * if index == 0 { 1. } else { -1. };
            match Polygon::new(ring) {
                Ok(shape) => pieces.push((shape, if index == 0 { 1. } else { -1. })),
                Err(_) => pieces.extend(ring[1..].windows(2).filter_map(|pair| {
                    let fan = [ring[0], pair[0], pair[1]];
                    Some((
                        Polygon::new(fan).ok()?,
                        sign * planimeter::ring::signed_area(&fan).signum(),
                    ))
                })),
            }
        }
        let about = |point: DVec2, p: usize, q: usize| -> f64 {
            let choose = |n: usize, k: usize| if k == 0 || k == n { 1. } else { n as f64 };
            let each = |(shape, sign): &(Polygon<DVec2>, f64)| {
                let (central, arm) =
                    (shape.central_moments(3).unwrap(), shape.moments().centroid_from(point));
                let term = |(i, j)| {
                    choose(p, i)
                        * choose(q, j)
                        * arm.x.powi((p - i) as i32)
                        * arm.y.powi((q - j) as i32)
                        * central.get(i, j).unwrap()
                };
                sign * (0..=p).flat_map(|i| (0..=q).map(move |j| (i, j))).map(term).sum::<f64>()
            };
            pieces.iter().map(each).sum()
        };
        let (area, reach) =
            (about(DVec2::ZERO, 0, 0), numbers(&record["rings"]).into_iter().fold(1., f64::max));
        let center = dvec2(about(DVec2::ZERO, 1, 0), about(DVec2::ZERO, 0, 1)) / area;
        // It sums about the image's corner, so its error follows the distance from there.
        let allowed = |order: usize| 1e-13 * (area.abs() + reach) * reach.powi(order as i32);
        let mut figures = Figures::of(record, "expected");
        let unit = |order: usize| area.powf(1. + order as f64 / 2.);
        let nu = |p, q| about(center, p, q) / unit(p + q);
        for (p, q) in (0..4).flat_map(|p| (0..4 - p).map(move |q| (p, q))) {
            figures.check(&format!("m{p}{q}"), &[about(DVec2::ZERO, p, q)], allowed(p + q));
            figures.check(&format!("mu{p}{q}"), &[about(center, p, q)], allowed(p + q));
            figures.check(&format!("nu{p}{q}"), &[nu(p, q)], allowed(p + q) / unit(p + q));
        }
        // Only where the winding number is one throughout does a region have those moments.
        let filled = Polygon::from_crossing_rings(&rings, FillRule::EvenOdd)
            .ok()
            .filter(|shape| (shape.area() - area).abs() < 1e-9);
        let hu = filled.map_or_else(
            || hu_by_the_book(nu),
            |shape| shape.central_moments(3).unwrap().hu().unwrap(),
        );
        figures.check("hu", &hu, 10. * allowed(3) / unit(3) * (1. + hu[0]).powi(5));
        figures.finish();
    }
}
