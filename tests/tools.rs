//! Figures from sectionproperties, scikit-image and OpenCV, in the folder that `PLANIMETER_DATA` names.

mod common;

use common::lines;
use planimeter::glam::{DVec2, IVec2, IVec3, dvec2};
use planimeter::lattice::{Cell, Site, Weighted};
use planimeter::section::Composite;
use planimeter::{FillRule, HalfPlane, Polygon};
use serde_json::{Value, from_value};

/// Every number in a value, in order.
fn numbers(value: &Value) -> Vec<f64> {
    value.as_array().map_or_else(
        || Vec::from_iter(value.as_f64()),
        |all| all.iter().flat_map(numbers).collect(),
    )
}

/// Checks the figure with this key, if the tool gave one.
#[track_caller]
fn check(record: &Value, [group, key]: [&str; 2], found: &[f64], allowed: f64) {
    let expected = numbers(&record[group][key]);
    assert!(expected.is_empty() || expected.len() == found.len(), "{key}");
    for (found, expected) in found.iter().zip(expected) {
        assert!(
            (found - expected).abs() <= allowed,
            "{} {key}: {found}, not {expected}",
            record["name"]
        );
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
        let near = |key: &str, found: f64, scale: f64| {
            check(record, ["expected", key], &[found], 1e-11 * scale);
        };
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
            ("rx_c", moments.radii_of_gyration().x),
            ("ry_c", moments.radii_of_gyration().y),
        ] {
            near(key, found, size);
        }

        let first = DVec2::from_angle(numbers(&record["expected"]["phi"])[0].to_radians());
        for (axis, normal, level) in [
            ("xx", DVec2::Y, "y_pc"),
            ("yy", DVec2::X, "x_pc"),
            ("11", first.perp(), ""),
            ("22", first, ""),
        ] {
            let inertia = moments.second_moment_about(HalfPlane::new(center, normal).unwrap());
            let [low, high] = whole
                .extent(normal)
                .unwrap()
                .map(|height| inertia / (height - center.dot(normal)).abs());
            near(&format!("z{axis}_plus"), high, high);
            near(&format!("z{axis}_minus"), low, low);
            let plastic = beam.plastic_moment(normal).unwrap();
            near(&format!("s{axis}"), plastic, 1e4 * plastic);
            // In a gap between parts, any level will do.
            let found = beam.plastic_neutral_axis(normal).unwrap();
            if !whole
                .chords(HalfPlane::new(found.point() + normal * 1e-6 * size, normal).unwrap())
                .is_empty()
            {
                near(level, found.point().dot(normal), 1e5 * size);
            }
            if normal.min_element() == 0. || axis.starts_with(['1', '2']) {
                let stresses = beam.stresses(0., -normal.perp()).unwrap();
                let yields =
                    parts.iter().zip(stresses).map(|(part, [low, high])| part.2 / high.max(-low));
                let yields = yields.fold(f64::MAX, f64::min);
                near(&format!("my_{axis}"), yields, 1e3 * yields);
            }
        }
        let [low, high] = beam.stresses(1e4, [5e6, 2e6]).unwrap()[0];
        near("sig_zz_min_N1e4_Mx5e6_My2e6", low, high - low);
        near("sig_zz_max_N1e4_Mx5e6_My2e6", high, high - low);

        // Wagner's constants take the shear centre, which needs the other tool's torsion analysis.
        if let [x, y] =
            [&record["expected"]["x_se"], &record["expected"]["y_se"]].map(numbers).concat()[..]
        {
            let central = whole.central_moments(3).unwrap();
            let get = |p, q| central.get(p, q).unwrap();
            near("beta_x_plus", 2. * y - (get(2, 1) + get(0, 3)) / get(0, 2), 100. * size);
            near("beta_y_plus", 2. * x - (get(1, 2) + get(3, 0)) / get(2, 0), 100. * size);
        }
    }
}

fn region<S: Site + From<[i32; N]>, const N: usize>(
    record: &Value,
    entries: fn(S::Matrix) -> Vec<f64>,
) where
    S::Vector: From<[f64; N]> + Into<[f64; N]>,
{
    let sites: Vec<[i32; N]> =
        numbers(&record["sites"]).as_chunks().0.iter().map(|site| site.map(|v| v as i32)).collect();
    let (cell, spacing) =
        (Cell::<S>::from_sites(&sites).unwrap(), numbers(&record["spacing"]).try_into().unwrap());
    for (group, spacing) in [("expected", [1.; N]), ("expected_with_spacing", spacing)] {
        let read = cell.spaced(spacing).unwrap();
        let (axes, length) = (read.semi_axes().into(), 2. * read.semi_major() + 1.);
        check(record, [group, "area"], &[read.mass()], 1e-12 * read.mass());
        check(record, [group, "centroid"], &read.centroid().unwrap().into(), 1e-10);
        let tensor: Vec<_> =
            entries(read.inertia_tensor()).iter().map(|entry| entry / read.mass()).collect();
        check(record, [group, "inertia_tensor"], &tensor, 1e-12 * length * length);
        check(record, [group, "axis_major_length"], &[2. * axes[0]], 1e-11 * length);
        // The tool takes the root of its rounding across a flat region.
        check(
            record,
            [group, "axis_minor_length"],
            &[2. * axes[N - 1]],
            if axes[N - 1] == 0. { 1e-7 } else { 1e-11 } * length,
        );
        check(
            record,
            [group, "eccentricity"],
            &[read.eccentricity()],
            if read.eccentricity() < 1e-3 { 1e-7 } else { 1e-11 },
        );
    }
    let weighted = Weighted::<S>::from_sites(
        sites.iter().zip(numbers(&record["intensity"]).iter().map(|&value| value as u16)),
    );
    check(
        record,
        ["expected", "centroid_weighted"],
        &weighted.unwrap().centroid().unwrap().into(),
        1e-10,
    );
}

#[test]
#[ignore = "needs PLANIMETER_DATA"]
fn regions() {
    for record in &lines("regions") {
        let &[width, height] = &numbers(&record["spacing"])[..] else {
            region::<IVec3, 3>(record, |matrix| matrix.to_cols_array().into());
            continue;
        };
        region::<IVec2, 2>(record, |matrix| matrix.to_cols_array().into());
        let sites: Vec<[i32; 2]> = from_value(record["sites"].clone()).unwrap();
        let cell = Cell::<IVec2>::from_sites(&sites).unwrap();
        for (group, spacing) in [("expected", [1., 1.]), ("expected_with_spacing", [width, height])]
        {
            let (read, expected) =
                (cell.spaced(spacing).unwrap(), numbers(&record[group]["orientation"])[0]);
            // With equal moments about the two axes, the tool's sign is its own.
            let is_even =
                (read.inertia_tensor().x_axis.x / read.inertia_tensor().y_axis.y - 1.).abs() < 1e-9;
            let miss = if is_even {
                read.orientation().abs() - expected.abs()
            } else {
                read.orientation() - expected
            };
            assert!(read.eccentricity() < 1e-6 || miss.sin().abs() < 1e-9, "{}", record["name"]);
        }
        // Squares in place of points change only the first invariant, by their own variance.
        let squares =
            sites.iter().map(|&[x, y]| [[[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]]]);
        let mut hu =
            Polygon::from_parts(squares).unwrap().central_moments(3).unwrap().hu().unwrap();
        hu[0] -= 1. / (6. * sites.len() as f64);
        check(record, ["expected", "moments_hu"], &hu, 1e-12);
    }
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
        for (p, q) in (0..4).flat_map(|p| (0..4 - p).map(move |q| (p, q))) {
            check(
                record,
                ["expected", &format!("m{p}{q}")],
                &[about(DVec2::ZERO, p, q)],
                allowed(p + q),
            );
            check(
                record,
                ["expected", &format!("mu{p}{q}")],
                &[about(center, p, q)],
                allowed(p + q),
            );
        }
        // Where the winding number is one throughout, the region itself has those moments.
        let filled = Polygon::from_crossing_rings(&rings, FillRule::EvenOdd)
            .ok()
            .filter(|shape| (shape.area() - area).abs() < 1e-9);
        if let Some(hu) = filled.and_then(|shape| shape.central_moments(3).unwrap().hu()) {
            check(
                record,
                ["expected", "hu"],
                &hu,
                10. * allowed(3) / area.powf(2.5) * (1. + hu[0]).powi(5),
            );
        }
    }
}
