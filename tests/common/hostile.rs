//! Turns any bytes into a drawing, and puts it through the crate. Nothing may panic or give NaN.

#[path = "precision.rs"]
#[allow(dead_code, reason = "other tests use the rest")]
mod precision;

use planimeter::glam::{DAffine2, DVec2, IVec3, Vec2};
use planimeter::hydrostatics::{self, Body, Fluid, Surface};
use planimeter::lattice::Cell3;
use planimeter::{Error, HalfPlane, Location, Moments, Polygon, Vertex, Wave, Window, ring};
use planimeter::{Pendulum, Swing, section};
use precision::*;

const NEW_HOLE: u8 = 254;
const NEW_PART: u8 = 255;

/// Mostly a small grid, where degeneracies are dense, with near misses and extremes.
fn coordinate(byte: u8) -> f64 {
    let whole = f64::from(byte % 8);
    let extremes = [f64::NAN, f64::INFINITY, -0.0, f64::MAX, -1e30, 1e30, 1e15, -1e-30];
    match byte / 8 {
        20 => whole.next_up(),
        21 => whole.next_down(),
        22 => (whole as f32).next_up().into(),
        23 | 24 => whole * 0.1,
        25 => whole / 3.0,
        26 => whole * 5e-324,
        27 => whole * 1e-160,
        28 => whole * 1e-20,
        29 => whole + 1e15,
        30 => extremes[usize::from(byte % 8)],
        _ => whole,
    }
}

pub fn exercise(bytes: &[u8]) {
    let Some((header, body)) = bytes.split_first_chunk::<9>() else { return };
    let point = |pair: &[u8]| DVec2::new(coordinate(pair[0]), coordinate(pair[1]));
    let ring = |bytes: &[u8]| bytes.chunks_exact(2).map(point).collect::<Vec<_>>();
    let part = |bytes: &[u8]| bytes.split(|&byte| byte == NEW_HOLE).map(ring).collect::<Vec<_>>();
    let parts: Vec<_> = body.split(|&byte| byte == NEW_PART).map(part).collect();
    let tools = [0, 2, 4, 6].map(|at| point(&header[at..]));
    let turn = DAffine2::from_cols(tools[3], tools[3].perp(), tools[0]);
    if header[8] >= 224 {
        lattice(header, body);
    } else if header[8] % 2 == 0 {
        in_precision::<DVec2>(&parts, tools, turn);
    } else {
        in_precision::<Vec2>(&parts, tools, turn.as_affine2());
    }
}

fn in_precision<V: Vertex>(parts: &[Vec<Vec<DVec2>>], tools: [DVec2; 4], turn: V::Affine) {
    let ring =
        |ring: &Vec<DVec2>| ring.iter().map(|&point| rounded::<V>(point)).collect::<Vec<_>>();
    let parts: Vec<Vec<_>> = parts.iter().map(|part| part.iter().map(ring).collect()).collect();
    let corners @ [a, b, c, d] = tools.map(rounded::<V>);
    let planes: Vec<_> =
        [HalfPlane::through(a, b), HalfPlane::new(c, d)].into_iter().flatten().collect();

    let (outline, mut out) = (&parts[0][0], Vec::new());
    let is_finite = |ring: &[V]| ring.iter().all(|vertex| wide(*vertex).is_finite());
    assert!(!is_finite(outline) || !ring::signed_area(outline).into().is_nan());
    ring::moments(outline).into_iter().for_each(assert_sound);
    for &plane in &planes {
        ring::clipped_moments(outline, plane).into_iter().for_each(assert_sound);
        ring::clip(outline, plane, &mut out);
        assert!(!is_finite(outline) || is_finite(&out));
    }

    let loose = || parts.iter().flatten();
    let built = [
        Polygon::from_parts(&parts),
        Polygon::welded(&parts, a.into()[0]),
        Polygon::from_rings(loose()),
        Polygon::from_crossing_rings(loose(), planimeter::FillRule::EvenOdd),
    ];
    for polygon in built.into_iter().flatten() {
        physics(&polygon, &planes, corners, turn);
        let mut pieces: Vec<_> = polygon.transformed(turn).into_iter().chain([polygon]).collect();
        for &plane in &planes {
            let halves = pieces.iter().flat_map(|piece| <[_; 2]>::from(piece.split(plane)));
            pieces.extend(halves.flatten().collect::<Vec<_>>());
        }
        let (whole, last) = (&pieces[0], &pieces[pieces.len() - 1]);
        let mut more = whole.slice(a, b).unwrap_or_default();
        more.extend(whole.convex_parts(5).unwrap());
        for other in Polygon::new([b, c, d]).iter().chain([last]) {
            more.extend(
                [Some(whole.union(other)), whole.difference(other), whole.intersection(other)]
                    .into_iter()
                    .flatten(),
            );
        }
        more.iter().for_each(assert_valid);
        pieces.iter().for_each(|piece| query(piece, &planes, corners));
    }
}

fn query<V: Vertex>(polygon: &Polygon<V>, planes: &[HalfPlane<V>], corners: [V; 4]) {
    assert_valid(polygon);
    polygon.parts().for_each(|part| assert_sound(part.moments()));
    assert!(polygon.edges().all(|[a, b]| a != b) && polygon.perimeter().into() > 0.0);
    assert_eq!(polygon.locate(polygon.vertices()[0]), Location::Boundary);
    let text = serde_json::to_string(&polygon.as_f64()).unwrap();
    assert_eq!(serde_json::from_str::<Polygon<DVec2>>(&text).unwrap(), polygon.as_f64());

    for &plane in planes {
        polygon.clipped_moments(plane).into_iter().for_each(assert_sound);
        let edges = polygon.chords(plane).into_iter().chain(polygon.clipped_edges(plane));
        assert!(edges.flatten().all(|end| wide(end).is_finite()), "{polygon:?} {plane:?}");
        let share = scalar::<V>(0.3 * polygon.area().into());
        if let Ok(level) = polygon.half_plane_for_area(plane.normal(), share) {
            assert!(wide(level.point()).is_finite());
        }
    }
    if let Ok(window) = Window::new(&corners[..3]) {
        let clipped = polygon.clip_to(&window).map(|piece| piece.moments());
        clipped.into_iter().chain(polygon.moments_in(&window)).for_each(assert_sound);
    }
    if let Ok(wave) = Wave::new(&corners[1..]) {
        polygon.moments_under(&wave).into_iter().for_each(assert_sound);
        assert!(polygon.edges_under(&wave).into_iter().flatten().all(|end| wide(end).is_finite()));
    }
    for central in [3, 4].into_iter().flat_map(|order| polygon.central_moments(order)) {
        let powers = (0..4).map(|p| central.get(p, 4 - p).or(central.get(p, 3 - p)).unwrap());
        assert!(powers.chain(central.get(4, 0)).all(f64::is_finite), "{polygon:?}");
    }
    let [c, radius] = corners[0].into();
    polygon.moments_with_density(&[(c, 0, 0), (radius, 1, 2)]).into_iter().for_each(assert_sound);
    Polygon::rounded(polygon.vertices().iter().map(|vertex| (vertex, radius)), 2)
        .iter()
        .for_each(assert_valid);
    if let Ok(beam) = section::Composite::new([(polygon.clone(), c, radius)]) {
        assert!(beam.plastic_moment(corners[1]).iter().all(|&moment| moment.into() >= 0.0));
        assert!(beam.stresses(c, corners[2]).iter().flatten().all(|[low, high]| low <= high));
    }
    if let Ok(check) = polygon.cross_check(1) {
        assert!(!check.difference.into().is_nan());
    }
}

fn assert_valid<V: Vertex>(polygon: &Polygon<V>) {
    assert_sound(polygon.moments());
    let exact = Polygon::welded(polygon.as_f64().rings_by_part(), 0.0);
    // A piece of a cut may be smaller than constructors allow.
    assert!(exact == Ok(polygon.as_f64()) || exact == Err(Error::Unrepresentable), "{polygon:?}");
}

fn assert_sound<V: Vertex>(moments: Moments<V>) {
    let (moments, axes) = (moments.as_f64(), moments.as_f64().principal_axes());
    assert!(moments.area() > 0.0 && moments.centroid().is_finite(), "{moments:?}");
    assert!(0.0 <= axes.min && axes.max.is_finite() && axes.angle.is_finite(), "{moments:?}");
}

fn physics<V: Vertex>(
    hull: &Polygon<V>,
    planes: &[HalfPlane<V>],
    corners: [V; 4],
    pose: V::Affine,
) {
    let [a, b, c, d] = corners;
    let [first, second]: [V::Scalar; 2] = b.into();
    let check =
        |numbers: &[V::Scalar]| assert!(numbers.iter().all(|&n| !n.into().is_nan()), "{numbers:?}");
    let wave = Wave::new(&corners[1..]);
    let surfaces =
        planes.iter().map(|&plane| Surface::from(plane)).chain(wave.iter().map(Surface::from));
    let body = Body {
        velocity: c,
        angular_velocity: second,
        ..Body::at_rest(pose, hull.mass_properties(first))
    };
    for (surface, fluid) in surfaces.zip(std::iter::repeat(Fluid::new(second, a))) {
        if let Ok(load) =
            fluid.and_then(|fluid| fluid.load(hull, &body, surface, scalar::<V>(0.01)))
        {
            assert!(wide(load.force).is_finite() && load.torque.into().is_finite());
        }
    }

    let displaced = scalar::<V>(hull.area().into() * (first.into() / 7.0));
    check(hydrostatics::righting_arm(hull, c, displaced, second).ok().as_slice());
    check(hydrostatics::metacentric_height(hull, c, displaced, second).ok().as_slice());
    for attitude in hydrostatics::equilibria(hull, c, displaced).into_iter().flatten() {
        check(&[attitude.heel, attitude.draft, attitude.elevation, attitude.metacentric_height]);
    }
    check(section::elastic_moduli(hull, d).map(|moduli| moduli.min()).ok().as_slice());
    check(section::plastic_modulus(hull, d).ok().as_slice());
    planes
        .iter()
        .map(|&plane| section::cut(hull, plane))
        .for_each(|cut| check(&[cut.first_moment, cut.width]));
    if let Ok(pendulum) = Pendulum::new(hull.moments(), c, d) {
        check(pendulum.period(first).ok().as_slice());
        check(
            pendulum
                .step(Swing::released_at(first), second)
                .map(|swing| pendulum.energy(swing))
                .ok()
                .as_slice(),
        );
    }
}

/// Adds and removes sites, members or not, on an unbounded or a periodic lattice.
fn lattice(header: &[u8; 9], moves: &[u8]) {
    let site =
        |bytes: &[u8]| IVec3::from_array([0, 1, 2].map(|axis| coordinate(bytes[axis]) as i32));
    let mut cell =
        Cell3::periodic(site(header).saturating_mul(IVec3::splat(3))).unwrap_or_default();
    let mut is_sound = true;
    for bytes in moves.chunks_exact(4) {
        let (before, adds) = (cell, bytes[3] < 192);
        match if adds { cell.add(site(bytes)) } else { cell.remove(site(bytes)) } {
            Ok(()) => is_sound = cell.is_empty() || (is_sound && adds),
            Err(_) => assert_eq!(cell, before),
        }
        let (axes, moments) = (cell.solid().semi_axes(), cell.principal_axes().moments);
        assert!(axes.is_finite() && moments.is_finite() && moments.min_element() >= 0.0);
        assert!(cell.semi_major().is_finite() && cell.eccentricity().is_finite());
        if is_sound && cell.period().is_none() {
            assert_eq!(
                serde_json::from_str::<Cell3>(&serde_json::to_string(&cell).unwrap()).unwrap(),
                cell
            );
        }
    }
}
