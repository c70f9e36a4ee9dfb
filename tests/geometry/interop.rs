//! Stored forms, `geo-types`, crossing outlines, strategies, and the traits of public types.

use approx::{assert_relative_eq, assert_relative_ne, assert_ulps_eq};
use planimeter::glam::{DVec2, Vec2, dvec2};
use planimeter::*;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use serde_json::{Value, from_str, from_value, json, to_string, to_value};

use crate::common;
use crate::common::{assert_valid, config, grid, knife};

/// Through a format that describes itself, and one that does not.
macro_rules! reloaded {
    ($value:expr) => {
        [
            from_str(&to_string(&$value).unwrap()).unwrap(),
            postcard::from_bytes(&postcard::to_allocvec(&$value).unwrap()).unwrap(),
        ]
    };
}

in_both_precisions! {
    proptest! {
        #![proptest_config(config(100))]

        #[test]
        fn whatever_was_produced_loads_back(
            polygon in prop_oneof![strategy::polygon::<V>(), grid::mosaic().prop_filter_map("empty", |d| grid::build(&d).ok())],
            angle in 0.0..6.3 as S,
            knives in [knife(), knife()],
        ) {
            let Ok(turned) = polygon.transformed(<V as Vertex>::Affine::from_angle(angle)) else { return Err(TestCaseError::reject("refused")) };
            let [first, second] = knives.map(|knife| knife.across(&turned).0);
            for piece in [turned.clip(first), Some(turned), Some(polygon)].into_iter().flatten() {
                for loaded in reloaded!(piece) as [Polygon<V>; 2] {
                    prop_assert_eq!((&loaded, loaded.moments()), (&piece, piece.moments()));
                    prop_assert_eq!(loaded.clip(second), piece.clip(second));
                }
                let level = piece.half_plane_for_area(first.normal(), piece.area() / 3.0).unwrap();
                for plane in [first, level, HalfPlane::above(S::MAX)] {
                    prop_assert_eq!(reloaded!(plane) as [HalfPlane<V>; 2], [plane; 2]);
                    let moments = piece.clipped_moments(plane).map(|wet| wet + piece.moments());
                    prop_assert_eq!(reloaded!(moments) as [Option<Moments<V>>; 2], [moments; 2]);
                }
            }
        }

        #[test]
        fn geo_types_round_trip(polygon in strategy::polygon::<V>()) {
            let theirs = geo_types::MultiPolygon::<S>::from(&polygon);
            prop_assert!(theirs.iter().all(|part| part.exterior().is_closed()));
            prop_assert_eq!(Polygon::try_from(&theirs).unwrap(), polygon);
        }
    }

    #[test]
    fn fill_rules_differ_at_the_heart_of_a_pentagram() {
        let pentagon = Polygon::regular(V::ZERO, 1.0, 5).unwrap();
        let pentagram: Vec<_> = (0..5).map(|i| pentagon.vertices()[2 * i % 5]).collect();
        let fill = |rule| Polygon::from_crossing_rings([&pentagram], rule).unwrap();
        let (inner, sin) = ((3. - S::sqrt(5.)) / 2., |degrees: S| degrees.to_radians().sin());
        let (star, heart) = (5. * inner * sin(36.), 2.5 * inner * inner * sin(72.));
        assert_relative_eq!(fill(FillRule::NonZero).area(), star, max_relative = 20. * S::EPSILON);
        assert_relative_eq!(fill(FillRule::EvenOdd).area(), star - heart, max_relative = 20. * S::EPSILON);
        assert_eq!([FillRule::NonZero, FillRule::EvenOdd].map(|rule| fill(rule).parts().count()), [1, 5]);
        assert_eq!(Polygon::from_crossing_rings([[V::ZERO, V::X]], FillRule::NonZero), Err(Error::ZeroArea));
    }
}

fn fixture(name: &str) -> Value {
    from_str::<Value>(include_str!("../fixtures/shapes.json")).unwrap()[name].take()
}

#[test]
fn the_fixture_loads_and_is_what_is_written() {
    let plate = Polygon::with_holes(
        [[0., 0.], [4., 0.], [4., 2.], [0., 2.]],
        [[[1., 0.5], [1., 1.5], [2., 1.]]],
    )
    .unwrap();
    assert_eq!(from_value::<Polygon<DVec2>>(fixture("polygon")).unwrap(), plate);
    assert_eq!(to_value(&plate).unwrap(), fixture("polygon"));

    let moments: Moments<DVec2> = from_value(fixture("moments")).unwrap();
    assert_eq!(
        (moments.area(), moments.centroid(), moments.ixx(), moments.iyy(), moments.ixy()),
        (9., dvec2(12., 1.), 4.5, 18., -4.5)
    );
    assert_eq!(to_value(moments).unwrap(), fixture("moments"));

    let plane: HalfPlane<DVec2> = from_value(fixture("half_plane")).unwrap();
    assert_eq!((plane.point(), plane.normal()), (dvec2(1., 3.5), dvec2(0., 2.)));
    assert_eq!(to_value(plane).unwrap(), fixture("half_plane"));
}

#[test]
fn a_polygon_a_rounding_short_of_valid_is_welded() {
    let mut stored = fixture("rounded_polygon");
    for checksum in [stored["checksum"].clone(), json!(1), Value::Null] {
        stored["checksum"] = checksum;
        let loaded: Polygon<DVec2> = from_value(stored.clone()).unwrap();
        assert_valid(&loaded);
        assert_relative_eq!(loaded.area(), 7.5, max_relative = 1e-15);
    }
}

/// Moves each coordinate by up to its last bit, the same way wherever it occurs, as a parser that
/// is not exact does.
fn misread(value: &mut Value, salt: u64) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| misread(item, salt)),
        Value::Object(fields) => fields.values_mut().for_each(|field| misread(field, salt)),
        _ => {
            let number = value.as_f64().unwrap();
            let choices = [number.next_down(), number, number.next_up()];
            let mut rng = fastrand::Rng::with_seed(number.to_bits() ^ salt);
            *value = json!(if number == 0. { 0. } else { choices[rng.usize(..3)] });
        }
    }
}

/// Version 0.1.0 wrote these, and the exact check refuses each.
#[test]
fn invalid_polygons_of_the_first_release_load_whole() {
    fn check<V: Vertex>(loaded: Polygon<V>, record: &Value, stored: &Value) {
        let rings: Vec<Vec<Vec<[f64; 2]>>> = from_value(stored["parts"].clone()).unwrap();
        let rings = rings.concat();
        let edges = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        let length: f64 = edges.map(|(&a, &b)| DVec2::from(a).distance(b.into())).sum();
        let was_single = record["made_by"].as_str().unwrap().ends_with("as_f64");
        let epsilon = if was_single { f32::EPSILON.into() } else { common::epsilon::<V>() };
        assert_valid(&loaded);
        let area = record["area"].as_f64().unwrap();
        // Their coordinates were all under 16 at some time.
        assert_relative_eq!(loaded.area().into(), area, epsilon = 16. * epsilon * length);
    }
    for line in include_str!("../fixtures/rounded.jsonl").lines() {
        let record: Value = from_str(line).unwrap();
        let (text, hex) = (record["json"].as_str().unwrap(), record["postcard"].as_str().unwrap());
        let byte = |i: usize| u8::from_str_radix(&hex[2 * i..2 * i + 2], 16).unwrap();
        let (bytes, stored) =
            (Vec::from_iter((0..hex.len() / 2).map(byte)), from_str(text).unwrap());
        if record["scalar"] == "f32" {
            check::<Vec2>(from_str(text).expect(line), &record, &stored);
            check::<Vec2>(postcard::from_bytes(&bytes).unwrap(), &record, &stored);
        } else {
            check::<DVec2>(from_str(text).expect(line), &record, &stored);
            check::<DVec2>(postcard::from_bytes(&bytes).unwrap(), &record, &stored);
            let mut misread_copy: Value = stored.clone();
            misread(&mut misread_copy["parts"], 0);
            check::<DVec2>(from_value(misread_copy).expect(line), &record, &stored);
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn planes_and_moments_load_though_last_bits_change(polygon in strategy::polygon::<DVec2>(), ends in [0..99, 0..99, 100..199, 0..99], salt: u64) {
        let [a, b, c, d] = ends.map(|tenths| f64::from(tenths) / 10.);
        let (plane, moments) = (HalfPlane::through([a, b], [c, d]).unwrap(), polygon.moments());
        let mut stored = json!([plane, moments]);
        misread(&mut stored, salt);
        let loaded: (HalfPlane<DVec2>, Moments<DVec2>) = from_value(stored).unwrap();
        prop_assert!(loaded.0.signed_distance([c, d]).abs() < 1e-13);
        assert_relative_eq!(loaded.1.polar(), moments.polar(), max_relative = 1e-15);
    }

    #[test]
    fn polygons_load_though_last_bits_change(polygon in strategy::polygon::<DVec2>(), knife in knife(), salt: u64) {
        let (kept, rest) = polygon.split(knife.across(&polygon).0);
        for piece in [kept, rest, Some(polygon)].into_iter().flatten() {
            let mut stored = to_value(&piece).unwrap();
            misread(&mut stored["parts"], salt);
            let loaded: Polygon<DVec2> = from_value(stored).unwrap();
            prop_assert_eq!(&Polygon::welded(loaded.rings_by_part(), 0.).unwrap(), &loaded);
            assert_relative_eq!(loaded.area(), piece.area(), epsilon = 4. * common::rounding(&piece) * piece.perimeter());
        }
    }
}

#[test]
fn a_checksum_admits_no_invalid_shape() {
    let bow_tie = [[0f64, 0.], [4., 4.], [4., 0.], [0., 1.]];
    let mut bytes = [&[0][..], &4u32.to_le_bytes()].concat();
    bytes.extend(bow_tie.iter().flatten().flat_map(|value| value.to_le_bytes()).chain([0]));
    let forged = json!({"parts": [[bow_tie]], "checksum": crc32fast::hash(&bytes)});
    assert!(from_value::<Polygon<DVec2>>(forged).unwrap_err().to_string().contains("crosses"));

    let vast = to_value(Polygon::rectangle([0f64, 0.], [1e10, 1e10]).unwrap()).unwrap();
    assert!(from_value::<Polygon<Vec2>>(vast).unwrap_err().to_string().contains("too large"));
}

#[test]
fn edited_data_is_checked() {
    let mut stored = fixture("polygon");
    stored["parts"][0][0][2] = json!([4, 3]);
    assert_eq!(from_value::<Polygon<Vec2>>(stored.clone()).unwrap().area(), 9.5);
    stored["parts"][0][0].as_array_mut().unwrap().swap(1, 2);
    assert!(from_value::<Polygon<Vec2>>(stored).unwrap_err().to_string().contains("crosses"));

    for (field, value) in [("area", 0.), ("ixx", -1.), ("ixy", 9.1)] {
        let mut stored = fixture("moments");
        stored[field] = json!(value);
        assert!(from_value::<Moments<DVec2>>(stored).is_err());
    }
    assert!(from_value::<HalfPlane<DVec2>>(json!({"anchor": [0, 0], "normal": [0, 0]})).is_err());
    assert_eq!(
        from_value::<HalfPlane<Vec2>>(json!({"anchor": [0, 2], "normal": [0, 1]})).unwrap(),
        HalfPlane::below(2.)
    );
}

#[test]
fn several_parts_need_a_multipolygon() {
    let square = |x: f64| [[[x, 0.], [x + 1., 0.], [x + 1., 1.], [x, 1.]]];
    let pair = Polygon::from_parts([square(0.), square(2.)]).unwrap();
    assert!(geo_types::Polygon::try_from(&pair).is_err());
    assert_eq!(pair.parts().filter(|part| geo_types::Polygon::try_from(part).is_ok()).count(), 2);
}

#[test]
fn comparisons_see_every_number() {
    let base = [2f64, 1., 1., 3., 4., 0.5];
    let moments =
        |[area, x, y, ixx, iyy, ixy]: [f64; 6]| Moments::new(area, [x, y], ixx, iyy, ixy).unwrap();
    for index in 0..6 {
        let (mut near, mut far) = (base, base);
        (near[index], far[index]) = (base[index].next_up(), base[index] + 1e-9);
        assert_ulps_eq!(moments(near), moments(base));
        assert_relative_ne!(moments(far), moments(base));
    }
}

#[test]
fn strategies_shrink_to_small_valid_shapes() {
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    for _ in 0..20 {
        let mut tree = strategy::star::<Vec2>().new_tree(&mut runner).unwrap();
        while tree.simplify() {}
        assert_eq!(Polygon::new(tree.current().vertices()).unwrap().vertices().len(), 3);
    }
}

#[test]
fn public_types_can_be_shared_and_printed() {
    fn check<T: Send + Sync + Clone + std::fmt::Debug>() {}
    use hydrostatics::*;
    check::<(Polygon<Vec2>, Moments<Vec2>, HalfPlane<Vec2>, Wave<Vec2>, Window<Vec2>, Error, Place)>(
    );
    check::<(MassProperties<Vec2>, PrincipalAxes<Vec2>, Ellipse<Vec2>, Location, FillRule)>();
    check::<(
        Pendulum<Vec2>,
        Swing<Vec2>,
        quadrature::CrossCheck<Vec2>,
        lattice::Cell2,
        lattice::Cell3,
    )>();
    check::<(Fluid<Vec2>, Body<Vec2>, Load<Vec2>, Buoyancy<Vec2>, Surface<Vec2>, Equilibrium<Vec2>)>(
    );
    let printed = format!("{:?}", Polygon::new([Vec2::ZERO, Vec2::X, Vec2::Y]).unwrap());
    assert_eq!(printed, "Polygon([[[Vec2(0.0, 0.0), Vec2(1.0, 0.0), Vec2(0.0, 1.0)]]])");
}

#[test]
fn waters_and_masses_load_back() {
    use hydrostatics::Fluid;
    let mut sea = Wave::new((0..9).rev().map(|x| [f64::from(x), 0.])).unwrap().flipped();
    let still = sea.clone();
    sea.set_swells(1., &[Swell { amplitude: 0.3, wavelength: -7., phase: 1. }], 9.81, 2.).unwrap();
    let mut weir = Wave::new([[0, 0], [1, 0], [1, 1], [2, 1]]).unwrap();
    weir.set_swells(0., &[Swell { amplitude: 0.3, wavelength: 7., phase: 0. }], 9.81, 0.).unwrap();
    for wave in [still, sea, weir] {
        assert_eq!(reloaded!(wave) as [Wave<DVec2>; 2], [wave.clone(), wave]);
    }
    // Earlier releases kept both points of a step that swells had levelled.
    let (points, motion) = ([[0, 0], [1, 5], [1, 5], [2, 0]], [[1, 0], [2, 0], [2, 0], [3, 0]]);
    let stored = json!({"points": points, "velocities": motion, "accelerations": motion});
    let levelled = from_value::<Wave<Vec2>>(stored).unwrap();
    assert_eq!(levelled.points(), [[0., 0.], [1., 5.], [2., 0.]].map(Vec2::from));
    let speeds = [1., 2., 3.].map(|speed| Vec2::X * speed);
    assert_eq!([levelled.velocities(), levelled.accelerations()], [speeds; 2]);

    let pool = Window::new([[0f32, 0.], [3., 0.1], [1., 2.]]).unwrap();
    assert_eq!(reloaded!(pool) as [Window<Vec2>; 2], [pool.clone(), pool.clone()]);
    let mass = pool.polygon().mass_properties(0.7);
    assert_eq!(reloaded!(mass) as [MassProperties<Vec2>; 2], [mass; 2]);
    let water = Fluid::new(1025f32, [0., -9.81]).unwrap();
    let river = water.with_current([0.3, 0.]).unwrap().with_drag(0.7, 0.1).unwrap();
    for fluid in [water, river, river.with_damping(0.).unwrap()] {
        assert_eq!(reloaded!(fluid) as [Fluid<Vec2>; 2], [fluid; 2]);
    }

    let dart = Polygon::new([[0f32, 0.], [2., 1.], [4., 0.], [2., 3.]]).unwrap();
    assert!(from_value::<Window<Vec2>>(to_value(dart).unwrap()).is_err());
    assert!(from_value::<Wave<Vec2>>(json!({"points": [[0, 0], [2, 0], [1, 0]]})).is_err());
    let written = |density| {
        from_value::<Fluid<Vec2>>(json!({
            "density": density, "gravity": [0, -9.81], "current": [0, 0], "pressure": 1, "friction": 0.01,
        }))
    };
    assert_eq!((written(1025).unwrap(), written(-1).ok()), (water, None));
}
